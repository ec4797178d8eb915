cmake_minimum_required(VERSION 3.25)
project(limner VERSION 0.1.0 LANGUAGES CXX)

if(POLICY CMP0167) # CMake 3.30 warns unless Boost is found by its own BoostConfig.cmake
    cmake_policy(SET CMP0167 NEW)
endif()

# The scripts configure each time that they run, and several may run at once.
file(LOCK ${PROJECT_BINARY_DIR} DIRECTORY)

option(LIMNER_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(LIMNER_TESTS "Build the tests" OFF)
option(LIMNER_FUZZ "With the tests, build the fuzzers, which need Clang and its sanitizers" OFF)
option(LIMNER_BENCH "Build the benchmark and its peers" OFF)
option(LIMNER_LINT "List the browser's sources among the compile commands too, for the linter" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/limner_game.cmake)
include(cmake/limner_project.cmake)
if(PROJECT_IS_TOP_LEVEL)
    add_compile_options(-Wall -Wextra -Wpedantic)
    add_subdirectory(src)
    include(cmake/install.cmake)
else()
    # Another project builds only the layers that it links. Its flags reach these sources, but its warnings are not
    # meant for them, and the simulation must round alike everywhere.
    add_compile_options(-w -fno-fast-math $<$<CONFIG:Play>:-O3>) # see limner_project()
    set(CMAKE_UNITY_BUILD ON)
    add_subdirectory(src EXCLUDE_FROM_ALL)
    set_target_properties(limner_api PROPERTIES SYSTEM ON)
endif()
if(LIMNER_EXAMPLES)
    add_subdirectory(examples)
endif()
if(LIMNER_TESTS AND (EMSCRIPTEN OR LIMNER_LINT))
    add_subdirectory(tests/web/games)
endif()
if(LIMNER_TESTS AND NOT EMSCRIPTEN)
    enable_testing()
    add_subdirectory(tests)
endif()
if(LIMNER_BENCH)
    add_subdirectory(bench)
endif()
