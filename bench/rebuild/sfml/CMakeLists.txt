# A project of its own, which bench/rebuild/main.js copies and builds.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE sfml-graphics)
target_precompile_headers(game PRIVATE <SFML/Graphics.hpp>)
