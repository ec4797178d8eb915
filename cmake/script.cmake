# limner.js, limner-dev.js and their modules. Every byte counts here, so the layers are compiled afresh, as one program
# that has no unwinding, and are then packed.

set(sources ${script_sources} script/batch.cpp script/runtime.cpp platform/web/input.cpp audio/mixer.cpp
    audio/sound_source.cpp platform/web/audio_output.cpp)
foreach(layer IN ITEMS core world draw render formats saves)
    get_target_property(more limner_${layer} SOURCES)
    list(APPEND sources ${more})
endforeach()
list(FILTER sources EXCLUDE REGEX "core/report.cpp") # runtime.cpp stands in
set_source_files_properties(script/batch.cpp PROPERTIES COMPILE_OPTIONS "${LIMNER_FAST}")
set_source_files_properties(script/runtime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(own_throw LINKER:--wrap=__cxa_allocate_exception,--wrap=__cxa_throw) # see runtime.cpp

add_library(limner_script_parts OBJECT ${sources})
target_include_directories(limner_script_parts PUBLIC ../include core world draw render formats saves platform audio)
target_compile_definitions(limner_script_parts PUBLIC $<TARGET_PROPERTY:limner_render,COMPILE_DEFINITIONS>)
set(tight ${LIMNER_SMALL} -flto -ffp-contract=off -fno-math-errno -fignore-exceptions -fno-vectorize -fno-slp-vectorize
    -fno-c++-static-destructors)
target_compile_features(limner_script_parts PUBLIC cxx_std_20)
target_compile_options(limner_script_parts PUBLIC ${tight} ${LIMNER_WASM_FEATURES})
target_link_libraries(limner_script_parts PUBLIC hwy::hwy)
target_link_options(limner_script_parts PUBLIC ${own_throw})
set_target_properties(limner_script_parts PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

add_executable(limner_script)
target_link_libraries(limner_script PRIVATE limner_script_parts)
# The symbol map names its functions in the profiles of scripts/bench.
target_link_options(limner_script PRIVATE -Oz -flto ${LIMNER_WASM_MODULE} --emit-symbol-map
    -sBINARYEN_EXTRA_PASSES=--flatten,--rereloop,-Oz,-Oz)

# limner-dev.js's has the same parts, and the tools. It is linked without the slow passes that make a module small.
add_executable(limner_script_dev ${script_dev_sources} tools/hit_boxes.cpp tools/map_patch.cpp tools/overlay.cpp
    tools/replay_controller.cpp)
target_include_directories(limner_script_dev PRIVATE script tools)
target_link_libraries(limner_script_dev PRIVATE limner_script_parts)
target_link_options(limner_script_dev PRIVATE -O1 -flto -sASSERTIONS=0 -Wl,--strip-all ${LIMNER_WASM_MODULE})

add_executable(limner_packer script/pack/pack.cpp)
target_include_directories(limner_packer PRIVATE core)
target_compile_options(limner_packer PRIVATE -O2 -fno-vectorize -fno-slp-vectorize)
target_link_options(limner_packer PRIVATE -Oz -sSTANDALONE_WASM -sINITIAL_MEMORY=12MB -sTOTAL_STACK=64KB)

foreach(module IN ITEMS limner_script limner_script_dev limner_packer)
    target_compile_features(${module} PRIVATE cxx_std_20)
    target_compile_options(${module} PRIVATE ${LIMNER_WASM_FEATURES})
    target_link_options(${module} PRIVATE --no-entry)
    set_target_properties(${module} PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
endforeach()

set(pack ${CMAKE_CURRENT_BINARY_DIR}/pack.cjs)
set(coreless ${CMAKE_CURRENT_BINARY_DIR}/coreless.js)
limner_bundle(${pack} tools/pack.ts --platform=node)
limner_bundle(${coreless} limn/classic.ts --format=esm --alias:limner-core=${PROJECT_SOURCE_DIR}/js/limn/packed_core.ts)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/limner.js DEPENDS ${pack} ${coreless} limner_script limner_packer
    COMMAND node ${pack} $<TARGET_FILE:limner_packer> $<TARGET_FILE:limner_script> ${coreless}
        ${PROJECT_BINARY_DIR}/limner.js VERBATIM)

# Unpacking takes longer than the bytes that it saves do on a good line, so the module goes without.
limner_bundle(${PROJECT_BINARY_DIR}/limner.mjs limn/index.ts --format=esm --loader:.wasm=binary
    --alias:limner-core=$<TARGET_FILE:limner_script> DEPENDS limner_script)
# The wrapper is ours, since esbuild's would make strict a game that is pasted into the same script.
set(wrapped --format=esm "--banner:js=(function(){'use strict'$<SEMICOLON>" "--footer:js=})()$<SEMICOLON>")
set(dev_core --loader:.wasm=binary --alias:limner-core=$<TARGET_FILE:limner_script_dev> DEPENDS limner_script_dev)
limner_bundle(${PROJECT_BINARY_DIR}/limner-dev.js dev/classic.ts ${wrapped} ${dev_core})
limner_bundle(${PROJECT_BINARY_DIR}/limner-dev.mjs dev/index.ts --format=esm ${dev_core})
set(scripts limner.js limner.mjs limner-dev.js limner-dev.mjs)
list(TRANSFORM scripts PREPEND ${PROJECT_BINARY_DIR}/)
add_custom_target(limner_js ALL DEPENDS ${scripts})

# What `limner run` adds to a page.
set(run_scripts ${PROJECT_BINARY_DIR}/run/live.js ${PROJECT_BINARY_DIR}/run/headless.js)
limner_bundle(${PROJECT_BINARY_DIR}/run/live.js run/live.ts)
limner_bundle(${PROJECT_BINARY_DIR}/run/headless.js run/headless.ts --global-name=limnerHeadless)
add_custom_target(limner_run_js DEPENDS ${run_scripts})
add_dependencies(limner_js limner_run_js)
install(FILES ${run_scripts} DESTINATION share/limner/run)

# limner-net.js and limner-net.mjs: a Session, and no World. They are small enough to travel unpacked.
set(sources script/net/party.cpp script/runtime.cpp socket/address.cpp socket/web/network.cpp world/link.cpp)
foreach(layer IN ITEMS core net)
    get_target_property(more limner_${layer} SOURCES)
    list(APPEND sources ${more})
endforeach()
list(FILTER sources EXCLUDE REGEX "core/report.cpp|net/(host/|controls|client/(client|predictor))")

add_executable(limner_script_net ${sources})
target_include_directories(limner_script_net PRIVATE ../include core world formats net socket)
target_compile_features(limner_script_net PRIVATE cxx_std_20)
target_compile_options(limner_script_net PRIVATE ${tight} ${LIMNER_WASM_FEATURES})
target_link_options(limner_script_net PRIVATE -Oz -flto --no-entry ${LIMNER_WASM_MODULE} ${own_throw})
set_target_properties(limner_script_net PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

set(net_scripts ${PROJECT_BINARY_DIR}/limner-net.js ${PROJECT_BINARY_DIR}/limner-net.mjs)
set(net_core --loader:.wasm=binary --alias:limner-net-core=$<TARGET_FILE:limner_script_net> DEPENDS limner_script_net)
limner_bundle(${PROJECT_BINARY_DIR}/limner-net.js net/classic.ts ${wrapped} ${net_core})
limner_bundle(${PROJECT_BINARY_DIR}/limner-net.mjs net/index.ts --format=esm --external:./limner.mjs ${net_core})
add_custom_target(limner_net_js ALL DEPENDS ${net_scripts})
add_dependencies(limner_net_js limner_js)
