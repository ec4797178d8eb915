# `limner run` and `limner export` build the game from this. Any .cpp file that you add beside main.cpp is part of it.
# Those in server/ make the server.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
find_package(limner REQUIRED)
limner_project()
