# A game's own server, which knows Limner only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(game_server LANGUAGES CXX)

find_package(limner 0.1 REQUIRED COMPONENTS server)
add_executable(game_server main.cpp)
target_link_libraries(game_server PRIVATE limner::server)
configure_file(../cmake/level.tmj level.tmj COPYONLY)
