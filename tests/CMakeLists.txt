find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

set(LIMNER_TILED_EXAMPLES ${PROJECT_SOURCE_DIR}/../shared/tiled CACHE PATH "The example maps of the Tiled editor, if any")
set(LIMNER_LDTK_SAMPLES ${PROJECT_SOURCE_DIR}/../shared/ldtk CACHE PATH "The sample projects of the LDtk editor, if any")

add_library(test_main STATIC support/main.cpp)
target_include_directories(test_main PUBLIC .)
target_link_libraries(test_main PUBLIC limner_core GTest::gmock rapidcheck)

add_library(test_support STATIC support/desktop.cpp support/process.cpp)
target_link_libraries(test_support PUBLIC test_main limner_ui PkgConfig::Sdl)

# Optimising is over half of the time that Clang spends on sanitized code, and these mostly wait when they run.
foreach(target IN ITEMS limner_cli limner_flags limner_server limner_socket test_support)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
endforeach()

function(limner_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 TESTS "" "" "USES;SOURCES")
    add_executable(${name}_tests ${TESTS_SOURCES})
    target_link_libraries(${name}_tests PRIVATE ${TESTS_USES})
    # It is the library that must be optimised, and this is quicker.
    target_compile_options(${name}_tests PRIVATE $<IF:$<CONFIG:Sanitize,Threads>,-O0,-O1>)
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7) # GoogleTest is slow to read
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

# These link no SDL, GL or fonts, as a server would not.
limner_tests(simulation USES test_main limner_formats PkgConfig::Formats SOURCES
    core/color_test.cpp core/numbers_test.cpp core/unicode_test.cpp core/values_test.cpp
    world/camera_test.cpp world/cameras_test.cpp
    world/collision_test.cpp world/determinism_test.cpp world/input_test.cpp
    world/lifetime_test.cpp world/light_test.cpp world/motion_test.cpp world/time_test.cpp
    world/group_test.cpp world/particles_test.cpp world/solid_property_test.cpp world/solid_test.cpp
    world/spatial_grid_test.cpp world/sprite_test.cpp world/tile_map_test.cpp
    world/attachment_test.cpp world/contacts_test.cpp world/decomposition_test.cpp world/platformer_test.cpp
    world/pushing_test.cpp world/query_test.cpp world/sensor_test.cpp
    world/pointer_test.cpp world/scenes_test.cpp world/tween_test.cpp
    formats/aseprite_test.cpp formats/atlas_test.cpp formats/ldtk_test.cpp formats/tiled_test.cpp)
target_compile_definitions(simulation_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

# By itself, so that ThreadSanitizer can run it without building the rest.
limner_tests(crowd USES test_main limner_formats SOURCES world/crowd_test.cpp)

# Its own program, since it counts every allocation.
limner_tests(navigation USES test_main limner_navigation SOURCES
    navigation/chase_test.cpp navigation/path_property_test.cpp navigation/path_test.cpp support/allocations.cpp)

# What a frame looks like, on each renderer.
limner_tests(frame USES test_support hwy::hwy PkgConfig::Formats SOURCES
    draw/camera_test.cpp draw/light_map_test.cpp draw/lighting_test.cpp
    draw/canvas_test.cpp draw/image_test.cpp draw/scene_test.cpp draw/scene_planes_test.cpp draw/text_test.cpp
    draw/effects_test.cpp draw/offscreen_canvas_test.cpp draw/styles_test.cpp
    render/agreement_test.cpp render/clipping_test.cpp render/instances_test.cpp
    render/occlusion_test.cpp render/shader_test.cpp
    app/loading_test.cpp draw/bitmap_font_test.cpp draw/text_layout_test.cpp draw/level_files_test.cpp)
target_compile_definitions(frame_tests PRIVATE TILED_EXAMPLES="${LIMNER_TILED_EXAMPLES}"
    LDTK_SAMPLES="${LIMNER_LDTK_SAMPLES}" FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

limner_tests(ui USES test_support SOURCES ui/actions_test.cpp ui/menus_test.cpp ui/widgets_test.cpp)

limner_tests(display USES test_support PkgConfig::Formats SOURCES
    platform/files_test.cpp platform/input_test.cpp platform/window_test.cpp
    app/flags_test.cpp app/loop_test.cpp cli/bots_test.cpp cli/map_test.cpp)
target_compile_definitions(display_tests PRIVATE LIMNER_COMMAND="$<TARGET_FILE:limner_cli>"
    LIMNER_SERVER="$<TARGET_FILE:limner_stock>" TILED_EXAMPLES="${LIMNER_TILED_EXAMPLES}"
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(display_tests limner_cli limner_stock)

limner_tests(tool USES test_support SOURCES
    saves/save_test.cpp tools/live_test.cpp tools/overlay_test.cpp tools/replay_test.cpp tools/test_display_test.cpp
    world/bad_input_test.cpp)
target_compile_definitions(tool_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
target_sources(tool_tests PRIVATE os/os_test.cpp)
target_link_libraries(tool_tests PRIVATE limner_process)

# Rooms and clients on a network in memory, whose time the tests pass.
add_library(rig STATIC net/rig.cpp)
target_include_directories(rig PUBLIC .)
target_link_libraries(rig PUBLIC limner_net)
limner_tests(net USES test_main rig SOURCES
    net/fairness_test.cpp net/limits_test.cpp net/matched_test.cpp net/misuse_test.cpp net/prediction_test.cpp
    net/relay_test.cpp net/reload_test.cpp net/resume_test.cpp net/room_test.cpp net/wire_test.cpp
    net/companion_test.cpp net/fields_test.cpp net/inheritance_test.cpp net/recording_test.cpp net/riding_test.cpp
    net/shots_test.cpp net/storage_test.cpp)

limner_tests(match USES test_main rig arena_room limner_socket limner_server OpenSSL::Crypto SOURCES
    net/match.cpp net/match_test.cpp net/proxy.cpp net/sign_in_test.cpp)

limner_tests(socket USES test_main limner_socket OpenSSL::SSL SOURCES
    socket/address_test.cpp socket/secure_test.cpp socket/socket_test.cpp support/process.cpp)

include(server/tests.cmake)
include(match/tests.cmake)

# A short soak. scripts/soak makes a long one. Under a sanitizer, which keeps freed memory, it would never be flat.
if(NOT CMAKE_CXX_FLAGS_SANITIZE AND NOT CMAKE_CXX_FLAGS_THREADS)
    add_executable(soak soak/main.cpp soak/bad_clients.cpp soak/flaky_proxy.cpp soak/site.cpp
        soak/soak_player.cpp support/process.cpp)
    target_include_directories(soak PRIVATE .)
    target_link_libraries(soak PRIVATE arena_rules limner_socket limner_flags)
    target_compile_definitions(soak PRIVATE LIMNER_SERVER="$<TARGET_FILE:limner_stock>")
    target_compile_options(soak PRIVATE -O1)
    set_target_properties(soak PROPERTIES UNITY_BUILD ON)
    add_dependencies(soak limner_stock)
    add_test(NAME Soak COMMAND soak --seconds 10)
    set_tests_properties(Soak PROPERTIES TIMEOUT 360 COST 100) # so that it starts first, and others run as it waits
endif()

# Its own program, since it counts every allocation.
limner_tests(memory USES test_support SOURCES app/memory_test.cpp support/allocations.cpp)

# Its own program, since it listens to the process's one audio device. It links no Display.
limner_tests(sound USES test_main limner_audio PkgConfig::Sndfile SOURCES
    audio/files_test.cpp audio/live_test.cpp audio/pace_test.cpp audio/playing_test.cpp audio/shaping_test.cpp
    audio/synth_test.cpp support/allocations.cpp support/process.cpp)
target_compile_definitions(sound_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/audio")

# A short run of each fuzzer. scripts/fuzz makes a long one.
if(LIMNER_FUZZ)
    target_compile_options(limner_formats PRIVATE -fsanitize=fuzzer-no-link)
    foreach(reader IN ITEMS map sheet)
        add_executable(fuzz_${reader} fuzz/readers.cpp)
        target_compile_definitions(fuzz_${reader} PRIVATE FUZZ_SHEET=$<STREQUAL:${reader},sheet>)
        target_link_libraries(fuzz_${reader} PRIVATE limner_formats limner_draw -fsanitize=fuzzer)
        file(GLOB seeds fuzz/${reader}/*)
        list(JOIN seeds , seeds)
        add_test(NAME Fuzz.${reader} COMMAND fuzz_${reader} -seed=1 -runs=20000 -timeout=30 -seed_inputs=${seeds})
    endforeach()

    target_compile_options(limner_net PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(fuzz_packets fuzz/packets.cpp)
    target_link_libraries(fuzz_packets PRIVATE rig -fsanitize=fuzzer)
    file(GLOB seeds fuzz/packets/*)
    list(JOIN seeds , seeds)
    add_test(NAME Fuzz.packets COMMAND fuzz_packets -seed=1 -runs=2000 -timeout=30 -seed_inputs=${seeds})

    set(transport ${PROJECT_SOURCE_DIR}/src/server/transport)
    add_executable(fuzz_frames server/fuzz_frames.cpp ${transport}/frame.cpp ${transport}/frame_reader.cpp)
    target_include_directories(fuzz_frames PRIVATE ${transport}/..)
    target_compile_options(fuzz_frames PRIVATE -fsanitize=fuzzer-no-link)
    target_link_libraries(fuzz_frames PRIVATE limner_net OpenSSL::Crypto -fsanitize=fuzzer)
    add_test(NAME Fuzz.frames COMMAND fuzz_frames -seed=1 -runs=50000 -timeout=30
        -seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/frames/session.bin)
endif()

if(LIMNER_EXAMPLES)
    limner_tests(example USES test_support SOURCES examples/programs_test.cpp)
    target_compile_definitions(example_tests PRIVATE EXAMPLES="${PROJECT_BINARY_DIR}/examples")
    add_dependencies(example_tests brawler explorer hello platformer shooter sprites)

    # A game's tests are linked with its own objects, in its own folder, beside its pictures and sounds.
    foreach(game IN ITEMS brawler explorer platformer shooter)
        limner_tests(${game} USES test_support SOURCES examples/${game}_test.cpp
            "$<FILTER:$<TARGET_OBJECTS:${game}>,EXCLUDE,/main\\.cpp>")
        target_include_directories(${game}_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
        target_compile_definitions(${game}_tests PRIVATE PLAYTHROUGHS="${CMAKE_CURRENT_SOURCE_DIR}/examples/playthroughs")
        set_target_properties(${game}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples/${game})
    endforeach()
    target_link_libraries(brawler_tests PRIVATE brawler_room)

    limner_tests(arena USES test_support arena_room limner::server
        SOURCES examples/arena_game_test.cpp examples/arena_room_test.cpp
            "$<FILTER:$<TARGET_OBJECTS:arena>,EXCLUDE,/main\\.cpp>")
    target_include_directories(arena_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    target_compile_definitions(arena_tests PRIVATE ARENA="$<TARGET_FILE:arena>")
    set_target_properties(arena_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples/arena)
endif()
