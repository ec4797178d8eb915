# What `cmake --install` puts in a prefix. The desktop's build and the browser's go in the same one, and
# limner-config.cmake chooses between them.
include(CMakePackageConfigHelpers)

set(package_folder lib/cmake/limner)
if(EMSCRIPTEN)
    set(system web)
    # Its own copy, since under the prefix /usr the desktop's would bring all the system's headers in with them.
    set(headers lib/limner/web/include)
    set(products limner_page limner_js limner_types)
    install(TARGETS limner_wasm EXPORT limner)
    get_target_property(page limner LIMNER_PAGE)
    install(FILES ${page}/index.html ${page}/page.js ${page}/export.js DESTINATION share/limner/page)
    foreach(script IN ITEMS limner.js limner.mjs limner-engine.mjs)
        install(FILES ${PROJECT_BINARY_DIR}/${script} DESTINATION share/limner)
    endforeach()

    # The declarations for editors and for npm. The tool loads TypeScript and Rollup from node_modules as it runs.
    set(types ${PROJECT_BINARY_DIR}/types)
    set(types_tool ${PROJECT_BINARY_DIR}/types.cjs)
    set(declarations limner.d.mts limner-engine.d.mts shared.d.mts globals.d.mts)
    list(TRANSFORM declarations PREPEND ${types}/)
    limner_bundle(${types_tool} js/tools/types.ts --platform=node --packages=external)
    # The tool itself is bundled again whenever any hand-written TypeScript changes.
    add_custom_command(OUTPUT ${declarations} VERBATIM
        DEPENDS ${types_tool} ${PROJECT_SOURCE_DIR}/js/api/generated/bindings.ts
        COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${PROJECT_SOURCE_DIR}/node_modules
            node ${types_tool} ${PROJECT_SOURCE_DIR} ${types}
        COMMENT "Bundling the type declarations")
    add_custom_target(limner_types ALL DEPENDS ${declarations})
    add_dependencies(limner_types limner_bindings)
    install(FILES ${declarations} DESTINATION share/limner/types)
else()
    set(system desktop)
    set(headers include)
    set(products limner_cli limner_stock)
    install(TARGETS limner_cli limner_stock DESTINATION bin)
    install(TARGETS limner_server_api EXPORT limner)
    # The layers work only with the version of Boost.URL that they were compiled for, so the package has its own copy.
    install(FILES $<TARGET_FILE:Boost::url> DESTINATION lib/limner/desktop)
    target_link_libraries(limner_net INTERFACE
        "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/limner/desktop/libboost_url.a>")
    install(DIRECTORY docs/ DESTINATION share/doc/limner)
    include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)
endif()

get_property(layers GLOBAL PROPERTY LIMNER_LAYERS)
add_custom_target(limner_installed) # builds all that is installed, and no more
add_dependencies(limner_installed ${products} ${layers})
install(TARGETS limner limner_api ${layers} EXPORT limner DESTINATION lib/limner/${system}
    INCLUDES DESTINATION ${headers})
install(EXPORT limner NAMESPACE limner:: DESTINATION ${package_folder} FILE limner-${system}.cmake)
install(DIRECTORY include/limner DESTINATION ${headers})
install(DIRECTORY templates DESTINATION share/limner)
install(FILES cmake/limner_project.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION share/limner)
install(DIRECTORY licenses DESTINATION share/limner)

write_basic_package_version_file(limner-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/limner-config.cmake cmake/limner_game.cmake ${PROJECT_BINARY_DIR}/limner-config-version.cmake
    DESTINATION ${package_folder})
