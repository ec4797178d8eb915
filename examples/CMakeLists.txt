# The buttons on a touch screen, for an example that has no ui::TouchControls.
set(hello_touch_keys Arrows Space)

# Builds a folder's sources into examples/NAME. Its other files are the assets.
function(limner_example name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX /${name}/server/)
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${name}/*)
    list(FILTER assets EXCLUDE REGEX "\\.[ch]pp$")
    add_executable(${name} ${sources})
    set_source_files_properties(${name}/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # tests link the rest
    limner_game(${name} BASE ${name} ASSETS ${assets} TOUCH_KEYS ${${name}_touch_keys})
endfunction()

# Any folder with a main.cpp is one, so a new game needs no more than a new folder.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH name)
    limner_example(${name})
endforeach()
target_link_libraries(arena PRIVATE arena_rules) # which limner-server shares, in src/stock/arena

if(TARGET limner::server)
    add_library(brawler_room OBJECT brawler/server/fray.cpp)
    target_link_libraries(brawler_room PUBLIC limner::server)
    add_executable(brawler_server brawler/server/main.cpp brawler/bot.cpp brawler/foundry.cpp brawler/moves.cpp)
    target_link_libraries(brawler_server PRIVATE brawler_room)
    set_target_properties(brawler_server PROPERTIES OUTPUT_NAME server RUNTIME_OUTPUT_DIRECTORY brawler)
    add_dependencies(brawler_server brawler) # which puts the level there
endif()

if(TARGET limner_js)
    add_subdirectory(js)
    include(gallery.cmake)
endif()
