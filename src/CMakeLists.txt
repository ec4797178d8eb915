find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(hwy REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(Sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22 SDL2_image)
pkg_check_modules(Text REQUIRED IMPORTED_TARGET freetype2 harfbuzz fontconfig fribidi)

# A layer is a folder and a library. It sees only the headers of the layers that it USES, and of those that they use.
function(limner_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "USES;SOURCES")
    list(TRANSFORM LAYER_SOURCES PREPEND ${name}/)
    list(TRANSFORM LAYER_USES PREPEND limner_)
    add_library(limner_${name} STATIC ${LAYER_SOURCES})
    target_include_directories(limner_${name} PUBLIC ${name})
    target_link_libraries(limner_${name} PUBLIC limner_api ${LAYER_USES})
    # Optimised even in a project that names no build type.
    target_compile_options(limner_${name} PRIVATE -fno-math-errno $<$<CONFIG:>:-O3>)
endfunction()

# Fusing a multiply with an add rounds differently, so a game's own arithmetic must not do it either.
add_library(limner_api INTERFACE)
target_include_directories(limner_api INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(limner_api INTERFACE cxx_std_20)
target_compile_options(limner_api INTERFACE -ffp-contract=off)

limner_layer(core SOURCES
    bitmap.cpp color.cpp color_names.cpp font.cpp geometry.cpp image.cpp random.cpp report.cpp trig.cpp words.cpp)

limner_layer(world USES core SOURCES
    camera.cpp canvas.cpp collision.cpp component.cpp input_queue.cpp link.cpp move.cpp scene.cpp state_hash.cpp
    tctxt.cpp text_box.cpp tick.cpp timers.cpp tweens.cpp world.cpp)

limner_layer(draw USES world SOURCES
    atlas.cpp background.cpp image_painter.cpp painter.cpp playback.cpp polygon_painter.cpp quad_writer.cpp
    text_painter.cpp)

limner_layer(render USES draw SOURCES
    cpu/band.cpp cpu/cpu_renderer.cpp cpu/worker_pool.cpp gl/gl_functions.cpp gl/gl_program.cpp gl/gl_renderer.cpp)
target_link_libraries(limner_render PRIVATE hwy::hwy Threads::Threads)
# The kernels work on up to 256 bits of a known size. Highway's one-lane fallback cannot split a pixel into channels,
# so its emulated vectors stand in; the tests compare every target's pixels.
target_compile_definitions(limner_render PRIVATE HWY_BROKEN_EMU128=0
    "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

limner_layer(platform USES core SOURCES
    desktop/desktop_media.cpp desktop/events.cpp desktop/face.cpp desktop/files.cpp desktop/font_library.cpp
    desktop/key_codes.cpp desktop/shaper.cpp desktop/window.cpp)
target_link_libraries(limner_platform PRIVATE PkgConfig::Sdl PkgConfig::Text)

limner_layer(app USES render platform SOURCES command_line.cpp display.cpp loop.cpp screen.cpp)
target_link_libraries(limner_app PRIVATE CLI11::CLI11)

# What a game links: the public headers, and none of the layers' own.
add_library(limner INTERFACE)
target_link_libraries(limner INTERFACE limner_api $<LINK_ONLY:limner_app>)
add_library(limner::limner ALIAS limner)
