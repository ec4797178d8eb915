# A project that fetches Limner, and is strict about its own code. It names no build type.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
add_compile_options(-Werror -Wconversion -Wshadow -Wfloat-equal)

include(FetchContent)
FetchContent_Declare(limner GIT_REPOSITORY ${LIMNER_URL} GIT_TAG main OVERRIDE_FIND_PACKAGE)
find_package(limner REQUIRED)

add_executable(game ../cmake/main.cpp)
limner_game(game BASE ../cmake ASSETS level.tmj)
add_library(unrelated OBJECT EXCLUDE_FROM_ALL ../cmake/main.cpp)

if(NOT EMSCRIPTEN)
    add_executable(game_server EXCLUDE_FROM_ALL ../server/main.cpp)
    target_link_libraries(game_server PRIVATE limner::server)
    configure_file(../cmake/level.tmj level.tmj COPYONLY)
endif()
