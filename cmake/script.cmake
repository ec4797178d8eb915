# limner.js and limner.mjs. Every byte counts here, so the layers are compiled afresh, as one program.

add_executable(limner_script ${script_sources} script/batch.cpp platform/web/input.cpp
    audio/mixer.cpp audio/sound_source.cpp platform/web/audio_output.cpp)
foreach(layer IN ITEMS core world draw render formats)
    get_target_property(sources limner_${layer} SOURCES)
    target_sources(limner_script PRIVATE ${sources})
endforeach()
set_source_files_properties(script/batch.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_include_directories(limner_script PRIVATE core world draw render formats platform audio)
target_compile_definitions(limner_script PRIVATE $<TARGET_PROPERTY:limner_render,COMPILE_DEFINITIONS>)
target_compile_options(limner_script PRIVATE -Oz -flto -fno-math-errno)
target_link_libraries(limner_script PRIVATE limner_api hwy::hwy)
target_link_options(limner_script PRIVATE -flto --no-entry)
set_target_properties(limner_script PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

set(packed ${CMAKE_CURRENT_BINARY_DIR}/limner_script.wasm.lzma)
add_custom_command(OUTPUT ${packed} DEPENDS limner_script VERBATIM
    COMMAND xz --format=lzma --lzma1=preset=9e,dict=1MiB,lc=0,lp=0,pb=0 --keep --force $<TARGET_FILE:limner_script>)

limner_bundle(${PROJECT_BINARY_DIR}/limner.js limn/classic.ts --alias:limner-core=${packed} --loader:.lzma=base64
    --format=iife DEPENDS ${packed})
limner_bundle(${PROJECT_BINARY_DIR}/limner.mjs limn/index.ts --alias:limner-core=${packed} --loader:.lzma=base64
    --format=esm DEPENDS ${packed})
add_custom_target(limner_js ALL DEPENDS ${PROJECT_BINARY_DIR}/limner.js ${PROJECT_BINARY_DIR}/limner.mjs)
