# A project that knows Limner only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(limner 0.1 REQUIRED)
add_executable(game main.cpp)
limner_game(game ASSETS level.tmj)
