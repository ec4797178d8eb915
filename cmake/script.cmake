# limner.js and its modules: the layers that a C++ game's page links, and the binding that tools/bindgen generates.

set(bindgen ${CMAKE_CURRENT_BINARY_DIR}/bindgen.cjs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated_ts ${PROJECT_SOURCE_DIR}/js/api/generated/bindings.ts ${PROJECT_SOURCE_DIR}/js/api/generated/index.ts)
file(GLOB_RECURSE bound_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp script/bound/*.hpp)
limner_bundle(${bindgen} tools/bindgen/main.ts --platform=node)
add_custom_command(OUTPUT ${generated}/bindings.cpp ${generated}/cheat-sheet.md ${generated_ts} VERBATIM
    DEPENDS ${bindgen} ${bound_headers} ${PROJECT_SOURCE_DIR}/js/api/shims.ts ${PROJECT_SOURCE_DIR}/js/api/net_shims.ts
    COMMAND node ${bindgen} ${PROJECT_SOURCE_DIR} ${generated} ${CMAKE_CXX_COMPILER} -I${PROJECT_SOURCE_DIR}/include
    COMMENT "Generating the JavaScript binding")
add_custom_target(limner_bindings DEPENDS ${generated}/bindings.cpp)

add_executable(limner_script ${script_sources} ${generated}/bindings.cpp)
add_dependencies(limner_script limner_bindings)
target_include_directories(limner_script PRIVATE script)
target_link_libraries(limner_script PRIVATE limner_ui)
target_compile_options(limner_script PRIVATE ${LIMNER_SMALL})
# The symbol map names its functions in the profiles of scripts/bench.
target_link_options(limner_script PRIVATE --no-entry --emit-symbol-map)
set_target_properties(limner_script PROPERTIES SUFFIX .wasm UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(script/canvas2d/batch.cpp PROPERTIES COMPILE_OPTIONS "${LIMNER_FAST}")
set_source_files_properties(${generated}/bindings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(embed ${CMAKE_CURRENT_BINARY_DIR}/embed.cjs)
set(core ${CMAKE_CURRENT_BINARY_DIR}/core.txt)
limner_bundle(${embed} js/tools/embed.ts --platform=node)
add_custom_command(OUTPUT ${core} DEPENDS limner_script ${embed} VERBATIM
    COMMAND node ${embed} $<TARGET_FILE:limner_script> ${core})
set(with_core --format=esm --alias:limner-core=${core} DEPENDS ${core} ${generated_ts})

# The wrapper is ours, since esbuild's would make strict a game that is pasted into the same script.
limner_bundle(${PROJECT_BINARY_DIR}/limner.js js/entry/classic.ts
    "--banner:js=(function(){'use strict'$<SEMICOLON>" "--footer:js=})()$<SEMICOLON>" ${with_core})
limner_bundle(${PROJECT_BINARY_DIR}/limner.mjs js/entry/limner.ts ${with_core})
limner_bundle(${PROJECT_BINARY_DIR}/limner-engine.mjs js/entry/engine.ts ${with_core})

# What `limner run` adds to a page.
set(run_scripts ${PROJECT_BINARY_DIR}/run/live.js ${PROJECT_BINARY_DIR}/run/headless.js)
limner_bundle(${PROJECT_BINARY_DIR}/run/live.js js/run/live.ts)
limner_bundle(${PROJECT_BINARY_DIR}/run/headless.js js/run/headless.ts --global-name=limnerHeadless)
install(FILES ${run_scripts} DESTINATION share/limner/run)

# What runs a server's JavaScript rooms in Node.
set(room_scripts worker loader watchdog)
foreach(name IN LISTS room_scripts)
    limner_bundle(${PROJECT_BINARY_DIR}/rooms/${name}.mjs js/node/${name}.ts --platform=node ${with_core})
endforeach()
list(TRANSFORM room_scripts REPLACE ".+" "${PROJECT_BINARY_DIR}/rooms/\\0.mjs")
install(FILES ${room_scripts} DESTINATION share/limner/rooms)

set(scripts limner.js limner.mjs limner-engine.mjs)
list(TRANSFORM scripts PREPEND ${PROJECT_BINARY_DIR}/)
add_custom_target(limner_js ALL DEPENDS ${scripts} ${run_scripts} ${room_scripts})
