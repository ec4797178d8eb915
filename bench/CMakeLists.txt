find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(box2d 2.4 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SdlTtf REQUIRED IMPORTED_TARGET SDL2_ttf)

add_library(bench_support STATIC support/contender.cpp support/results.cpp)
target_include_directories(bench_support PUBLIC . support ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(bench_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench_support PUBLIC limner_core PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE bench_support limner_platform)
target_compile_definitions(compare PRIVATE BINARY_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

# The programs that it runs: each scene on each engine.
set(limner_libraries limner::limner)
set(sfml_libraries sfml-graphics)
set(sdl_libraries PkgConfig::Sdl)
foreach(scene IN ITEMS sprites game)
    foreach(engine IN ITEMS limner sfml sdl)
        add_executable(${engine}_${scene} ${scene}/${engine}_${scene}.cpp)
        target_link_libraries(${engine}_${scene} PRIVATE bench_support ${${engine}_libraries})
        add_dependencies(compare ${engine}_${scene})
    endforeach()
    target_sources(sfml_${scene} PRIVATE ${scene}/peer_${scene}.cpp)
    target_sources(sdl_${scene} PRIVATE ${scene}/peer_${scene}.cpp)
endforeach()
target_link_libraries(sdl_game PRIVATE PkgConfig::SdlTtf)
foreach(engine IN ITEMS limner sfml)
    add_executable(${engine}_lit lit/${engine}_lit.cpp lit/dungeon.cpp)
    target_link_libraries(${engine}_lit PRIVATE bench_support ${${engine}_libraries})
    add_dependencies(compare ${engine}_lit)
endforeach()
target_sources(sfml_lit PRIVATE lit/visibility.cpp)

# What bench/server/main.ts runs.
add_executable(race_server server/race.cpp)
target_link_libraries(race_server PRIVATE limner::server)
add_executable(ranks server/ranks.cpp)
target_link_libraries(ranks PRIVATE bench_support limner_server)

# What is timed inside one program.
add_executable(parts parts/bare_blend.cpp parts/blend.cpp parts/crowds.cpp parts/effects.cpp parts/flight.cpp
    parts/gpu.cpp parts/hits.cpp parts/instances.cpp parts/main.cpp parts/maps.cpp parts/players.cpp parts/tenfold.cpp
    parts/growth.cpp parts/queries.cpp ${PROJECT_SOURCE_DIR}/tests/net/rig.cpp)
target_include_directories(parts PRIVATE sprites ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(parts PRIVATE bench_support limner_ui box2d::box2d hwy::hwy)
# The loop that drawing is held against has every instruction of this machine. Unless it is told to choose none at run
# time, Highway 1.0 does not compile for a processor with the later parts of AVX-512.
set_source_files_properties(parts/bare_blend.cpp PROPERTIES COMPILE_OPTIONS "-march=native;-DHWY_COMPILE_ONLY_STATIC")
