# What `cmake --install` puts in a prefix. The desktop's build and the browser's go in the same one, and
# limner-config.cmake chooses between them.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/limner)
if(EMSCRIPTEN)
    set(system web)
    install(TARGETS limner_wasm EXPORT limner)
    get_target_property(page limner LIMNER_PAGE)
    install(FILES ${page}/index.html ${page}/page.js DESTINATION share/limner/page)
    foreach(script IN ITEMS limner.js limner.mjs limner-net.js limner-net.mjs)
        install(FILES ${PROJECT_BINARY_DIR}/${script} DESTINATION share/limner)
    endforeach()
else()
    set(system desktop)
    install(TARGETS limner_cli limner_stock DESTINATION bin)
    install(TARGETS limner_server_api EXPORT limner)
endif()

get_property(layers GLOBAL PROPERTY LIMNER_LAYERS)
install(TARGETS limner limner_api ${layers} EXPORT limner DESTINATION lib/limner/${system} INCLUDES DESTINATION include)
install(EXPORT limner NAMESPACE limner:: DESTINATION ${package_folder} FILE limner-${system}.cmake)
install(DIRECTORY include/limner DESTINATION include)
install(DIRECTORY templates DESTINATION share/limner)
install(FILES cmake/limner_project.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION share/limner)
install(DIRECTORY licenses DESTINATION share/limner)

write_basic_package_version_file(limner-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/limner-config.cmake cmake/limner_game.cmake ${PROJECT_BINARY_DIR}/limner-config-version.cmake
    DESTINATION ${package_folder})
