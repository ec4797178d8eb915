find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

add_library(test_main STATIC support/main.cpp)
target_include_directories(test_main PUBLIC .)
target_link_libraries(test_main PUBLIC limner_core GTest::gmock rapidcheck)

add_library(test_support STATIC support/desktop.cpp support/process.cpp)
target_link_libraries(test_support PUBLIC test_main limner_app PkgConfig::Sdl)

function(limner_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 TESTS "" "" "USES;SOURCES")
    add_executable(${name}_tests ${TESTS_SOURCES})
    target_link_libraries(${name}_tests PRIVATE ${TESTS_USES})
    target_compile_options(${name}_tests PRIVATE -O1) # it is the library that must be optimised, and this is quicker
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

# These link no SDL, GL or fonts, as a server would not.
limner_tests(simulation USES test_main limner_world SOURCES
    core/color_test.cpp core/numbers_test.cpp core/values_test.cpp
    world/camera_test.cpp world/collision_test.cpp world/determinism_test.cpp world/input_test.cpp
    world/lifetime_test.cpp world/motion_test.cpp world/time_test.cpp)

limner_tests(display USES test_support hwy::hwy SOURCES
    draw/canvas_test.cpp draw/image_test.cpp draw/scene_test.cpp draw/text_test.cpp
    render/agreement_test.cpp render/clipping_test.cpp
    platform/files_test.cpp platform/input_test.cpp platform/window_test.cpp
    app/flags_test.cpp app/loop_test.cpp)

# Its own program, since it counts every allocation.
limner_tests(memory USES test_support SOURCES app/memory_test.cpp support/allocations.cpp)

if(LIMNER_EXAMPLES)
    set(platformer ${PROJECT_SOURCE_DIR}/examples/platformer)
    limner_tests(example USES test_support SOURCES examples/platformer_test.cpp examples/programs_test.cpp
        ${platformer}/game.cpp ${platformer}/hero.cpp ${platformer}/level.cpp ${platformer}/scenery.cpp)
    target_include_directories(example_tests PRIVATE ${platformer})
    target_compile_definitions(example_tests PRIVATE EXAMPLES="${PROJECT_BINARY_DIR}/examples")
    add_dependencies(example_tests hello platformer sprites)
    configure_file(${platformer}/sheet.png sheet.png COPYONLY)
endif()
