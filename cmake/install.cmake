# What `cmake --install` puts in a prefix. The desktop's build and the browser's go in the same one, and
# limner-config.cmake chooses between them.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/limner)
if(EMSCRIPTEN)
    set(system web)
    install(TARGETS limner_wasm EXPORT limner)
else()
    set(system desktop)
    install(TARGETS limner_cli DESTINATION bin)
endif()

get_property(layers GLOBAL PROPERTY LIMNER_LAYERS)
install(TARGETS limner limner_api ${layers} EXPORT limner DESTINATION lib/limner/${system} INCLUDES DESTINATION include)
install(EXPORT limner NAMESPACE limner:: DESTINATION ${package_folder} FILE limner-${system}.cmake)
install(DIRECTORY include/limner DESTINATION include)
install(FILES LICENSE DESTINATION share/limner/licenses RENAME limner.txt)

write_basic_package_version_file(limner-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/limner-config.cmake ${PROJECT_BINARY_DIR}/limner-config-version.cmake DESTINATION ${package_folder})
