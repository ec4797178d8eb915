find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(CLI11 REQUIRED)

add_library(peer_scene STATIC peer_scene.cpp)
target_link_libraries(peer_scene PUBLIC limner_core PRIVATE CLI11::CLI11)

add_executable(sfml_sprites sfml_sprites.cpp)
target_link_libraries(sfml_sprites PRIVATE peer_scene sfml-graphics)

add_executable(sdl_sprites sdl_sprites.cpp)
target_link_libraries(sdl_sprites PRIVATE peer_scene PkgConfig::Sdl)

add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE limner_platform CLI11::CLI11)
target_compile_definitions(compare PRIVATE
    LIMNER_SPRITES="$<TARGET_FILE:sprites>"
    SFML_SPRITES="$<TARGET_FILE:sfml_sprites>"
    SDL_SPRITES="$<TARGET_FILE:sdl_sprites>")
target_compile_definitions(peer_scene PUBLIC ORB_PICTURE="${PROJECT_SOURCE_DIR}/examples/sprites/orb.png")
add_dependencies(compare sprites sfml_sprites sdl_sprites)

find_package(box2d 2.4 REQUIRED)
add_executable(scaling crowds.cpp hits.cpp maps.cpp scaling.cpp)
target_link_libraries(scaling PRIVATE limner::limner box2d::box2d CLI11::CLI11)
