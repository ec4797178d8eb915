# Fills gallery/ with a page on which each example plays beside its source. Only `scripts/run --gallery` and the tests
# ask for it.
set(site ${PROJECT_BINARY_DIR}/gallery)
set(page ${PROJECT_SOURCE_DIR}/js/gallery)
set(tool ${CMAKE_CURRENT_BINARY_DIR}/gallery.cjs)
limner_bundle(${tool} js/tools/gallery.ts --platform=node)
limner_bundle(${site}/gallery.js js/gallery/main.ts --format=esm)

add_custom_target(limner_gallery DEPENDS ${tool} ${site}/gallery.js VERBATIM COMMENT "Gathering the gallery"
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${page}/index.html ${page}/gallery.css ${site}
    COMMAND node ${tool} ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${site})
get_directory_property(cpp_games BUILDSYSTEM_TARGETS)
get_directory_property(js_games DIRECTORY js BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM cpp_games limner_gallery)
add_dependencies(limner_gallery ${cpp_games} ${js_games})
