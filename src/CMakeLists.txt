# Fails the build of a target, with the reason, and leaves alone a project that does not use it.
function(limner_lacks target reason)
    add_custom_target(${target}_lacks VERBATIM
        COMMAND ${CMAKE_COMMAND} -E echo "error: ${reason}" COMMAND ${CMAKE_COMMAND} -E false)
    add_dependencies(${target} ${target}_lacks)
endfunction()

if(EMSCRIPTEN)
    include(${PROJECT_SOURCE_DIR}/cmake/web.cmake)
else()
    find_package(PkgConfig REQUIRED)
    find_package(Threads REQUIRED)
    find_package(hwy REQUIRED)
    find_package(CLI11 REQUIRED)
    set(Boost_USE_STATIC_LIBS ON) # so that no game needs Boost to run
    find_package(Boost 1.81 REQUIRED GLOBAL COMPONENTS url)
    find_package(OpenSSL 3 REQUIRED GLOBAL)
    find_package(nlohmann_json REQUIRED)
    pkg_check_modules(Formats REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)
    pkg_check_modules(Sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22 SDL2_image)
    pkg_check_modules(Sndfile REQUIRED IMPORTED_TARGET GLOBAL sndfile>=1.1 libmpg123>=1.27)
    pkg_check_modules(Text REQUIRED IMPORTED_TARGET freetype2 harfbuzz fontconfig fribidi)
endif()

# A layer is a folder and a library. It sees only the headers of the layers that it USES, and of those that they use.
# Its SOURCES serve every system. NATIVE ones and LIBRARIES are for the desktop, and WEB ones for the browser, where
# all but the HOT are built for size.
function(limner_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "USES;SOURCES;HOT;NATIVE;LIBRARIES;WEB")
    foreach(kind IN ITEMS SOURCES HOT NATIVE WEB)
        list(TRANSFORM LAYER_${kind} PREPEND ${name}/)
    endforeach()
    list(TRANSFORM LAYER_USES PREPEND limner_)
    add_library(limner_${name} STATIC ${LAYER_SOURCES} ${LAYER_HOT})
    set_property(GLOBAL APPEND PROPERTY LIMNER_LAYERS limner_${name})
    target_include_directories(limner_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${name}>)
    target_link_libraries(limner_${name} PUBLIC limner_api ${LAYER_USES})
    target_compile_options(limner_${name} PRIVATE -fno-math-errno)
    if(EMSCRIPTEN)
        target_sources(limner_${name} PRIVATE ${LAYER_WEB})
        target_compile_options(limner_${name} PRIVATE ${LIMNER_SMALL})
        set_source_files_properties(${LAYER_HOT} PROPERTIES COMPILE_OPTIONS "${LIMNER_FAST}")
    else()
        target_sources(limner_${name} PRIVATE ${LAYER_NATIVE})
        target_link_libraries(limner_${name} PRIVATE "$<BUILD_INTERFACE:${LAYER_LIBRARIES}>") # see limner-config.cmake
        target_compile_options(limner_${name} PRIVATE $<$<CONFIG:>:-O3>) # even in a project that names no build type
        if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
            target_compile_options(limner_${name} PRIVATE -mprfchw) # an x86-64 that lacks PREFETCHW ignores it
        endif()
    endif()
    if(LIMNER_LINT AND LAYER_WEB)
        add_library(limner_${name}_web OBJECT EXCLUDE_FROM_ALL ${LAYER_WEB})
        target_link_libraries(limner_${name}_web PRIVATE limner_${name})
    endif()
endfunction()

# Fusing a multiply with an add rounds differently, so a game's own arithmetic must not do it either.
add_library(limner_api INTERFACE)
target_include_directories(limner_api INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(limner_api INTERFACE cxx_std_20)
target_compile_options(limner_api INTERFACE -ffp-contract=off)

if(EMSCRIPTEN)
    target_link_libraries(limner_api INTERFACE limner_wasm)
endif()

# The only layer that includes system headers. The browser has no use for it.
if(NOT EMSCRIPTEN)
    limner_layer(os
        NATIVE posix/charset.cpp posix/environment.cpp posix/file.cpp posix/interrupts.cpp posix/terminal.cpp)
    include(os/network.cmake)
endif()

limner_layer(core
    SOURCES bitmap.cpp color.cpp color_names.cpp font.cpp geometry.cpp image.cpp properties.cpp random.cpp report.cpp
        sprite_sheet.cpp trig.cpp wire.cpp strings.cpp
        bitmap_font.cpp characters.cpp line_breaker.cpp unicode.cpp
    NATIVE native/disk.cpp native/game_files.cpp native/live_files.cpp native/system.cpp native/worker_pool.cpp
    LIBRARIES Threads::Threads
    WEB web/game_files.cpp web/live_files.cpp web/system.cpp)
if(NOT EMSCRIPTEN)
    target_link_libraries(limner_core PUBLIC limner_os)
endif()

limner_layer(world USES core
    SOURCES broad_phase.cpp camera.cpp camera_animation.cpp camera_tracking.cpp cameras.cpp canvas.cpp collision.cpp
        component.cpp group.cpp input_queue.cpp link.cpp
        members.cpp move.cpp particle_presets.cpp particle_source.cpp particles.cpp planes.cpp
        scene.cpp spatial_grid.cpp sprite.cpp state_hash.cpp static_scene.cpp tctxt.cpp text_box.cpp timers.cpp
        lights.cpp shader.cpp style.cpp tick.cpp world.cpp
        devices.cpp easing.cpp pointer_targets.cpp scene_stack.cpp scenes.cpp scheduling.cpp transition.cpp
        solid/component_pieces.cpp
        solid/velocity.cpp solid/depenetration.cpp solid/decomposition.cpp solid/heaps.cpp solid/platformer.cpp
        solid/pushes.cpp solid/sensors.cpp solid/steering.cpp attachment.cpp attachments.cpp pivot.cpp
        tiles/object_index.cpp tiles/object_outline.cpp
        tiles/cell_geometry.cpp tiles/tile_map.cpp tiles/tile_solids.cpp tiles/tile_store.cpp
        markup.cpp text_layout.cpp
    HOT crowd.cpp motion.cpp particle_store.cpp tweens.cpp
        query/box_tree.cpp query/group_queries.cpp query/member_index.cpp
        solid/bodies.cpp solid/convex_piece.cpp solid/mover.cpp solid/obstacles.cpp solid/solid_queries.cpp)

# A game that finds no path links none of it.
limner_layer(navigation USES world
    SOURCES find_path.cpp flow_field.cpp navigator.cpp solid_watcher.cpp
    HOT chasers.cpp field.cpp grid_motion.cpp jump_search.cpp nav_grid.cpp pack.cpp search.cpp separation.cpp)

limner_layer(draw USES world
    SOURCES atlas.cpp atlas_texels.cpp background.cpp composition.cpp draw_list.cpp effect_painter.cpp effects.cpp
        image_fit.cpp image_painter.cpp instance_painter.cpp painter.cpp pass_writer.cpp playback.cpp
        polygon_painter.cpp quad_writer.cpp scene_planes.cpp styles.cpp texel_masks.cpp text_painter.cpp tile_painter.cpp
        text_pen.cpp
    HOT instance_set.cpp particle_painting.cpp scene_painter.cpp scene_runs.cpp
        light_map.cpp light/lamp_painter.cpp light/outline.cpp light/shadow_casters.cpp light/wall_light.cpp)

limner_layer(render USES draw
    SOURCES gl/gl_filters.cpp gl/gl_functions.cpp gl/gl_instances.cpp gl/gl_program.cpp gl/gl_renderer.cpp
        gl/gl_shaders.cpp gl/gl_textures.cpp
    HOT cpu/band.cpp cpu/cpu_renderer.cpp
    WEB gl/web_gl.cpp)
target_link_libraries(limner_render PRIVATE $<BUILD_INTERFACE:hwy::hwy>)
set_source_files_properties(render/cpu/band.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it includes itself
# The kernels work on up to 256 bits of a known size. Highway's one-lane fallback cannot split a pixel into channels,
# so its emulated vectors stand in; the tests compare every target's pixels.
target_compile_definitions(limner_render PRIVATE HWY_BROKEN_EMU128=0
    "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

limner_layer(formats USES world
    SOURCES bmfont.cpp json_value.cpp map_file.cpp node.cpp replay_file.cpp save_file.cpp checked_file.cpp
        map_reading.cpp ldtk/definitions.cpp ldtk/document.cpp ldtk/entities.cpp ldtk/layers.cpp ldtk/project_reader.cpp
        sheets/aseprite.cpp sheets/frames.cpp sheets/sheet_reader.cpp
        tiled/cell_data.cpp tiled/document.cpp tiled/map_reader.cpp tiled/objects.cpp tiled/property_reader.cpp
        tiled/tilesets.cpp
    NATIVE native/decompress.cpp native/json.cpp native/paths.cpp native/xml.cpp
    LIBRARIES PkgConfig::Formats nlohmann_json::nlohmann_json
    WEB web/parsers.cpp)

limner_layer(saves USES formats
    SOURCES save_data.cpp save_store.cpp
    NATIVE native/save_storage.cpp LIBRARIES Threads::Threads
    WEB web/save_storage.cpp)

limner_layer(tools USES formats
    SOURCES hit_boxes.cpp map_patch.cpp overlay.cpp replay_controller.cpp
    NATIVE native/replay_storage.cpp
    WEB web/replay_storage.cpp)

limner_layer(net USES world
    SOURCES body_state.cpp controls.cpp entity_state.cpp field_codec.cpp fields.cpp input.cpp plain_text.cpp playout.cpp
        shots.cpp storage_request.cpp
        client/client.cpp client/connection.cpp client/lag.cpp client/owned_components.cpp client/predicted_crates.cpp
        client/predicted_shots.cpp client/predictor.cpp client/replicas.cpp client/room_finder.cpp
        client/room_locator.cpp client/room_state.cpp client/session.cpp client/timeline.cpp
        host/host.cpp host/inheritance.cpp host/lobby.cpp host/lobby_admission.cpp host/local_network.cpp
        host/match_events.cpp host/match_recorder.cpp host/match_replay.cpp host/memory_store.cpp
        host/message_sender.cpp host/message_shapes.cpp host/outbox.cpp host/rewinder.cpp host/ride.cpp host/room.cpp
        host/roster.cpp host/storage_client.cpp host/update_handler.cpp host/upload_handler.cpp host/value_store.cpp
        host/worker_lobby.cpp
    HOT entity_delta.cpp host/worker_events.cpp packets.cpp host/body_controller.cpp host/replicated_entity.cpp host/replicator.cpp
        host/snapshot_encoder.cpp host/snapshot_sender.cpp
    NATIVE native/resume_token.cpp native/url.cpp
    LIBRARIES Boost::url
    WEB web/resume_token.cpp)
set_source_files_properties(net/native/url.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it alone needs Boost

limner_layer(platform USES core
    NATIVE desktop/audio_output.cpp desktop/clip.cpp desktop/desktop_media.cpp desktop/events.cpp desktop/face.cpp
        desktop/files.cpp desktop/font_library.cpp desktop/key_codes.cpp desktop/shaper.cpp desktop/window.cpp
        desktop/clip_reader.cpp desktop/orientation.cpp desktop/output_voice.cpp desktop/sound_decoder.cpp
        desktop/mp3_decoder.cpp
    LIBRARIES PkgConfig::Sdl PkgConfig::Sndfile PkgConfig::Text
    WEB web/audio_output.cpp web/events.cpp web/files.cpp web/input.cpp web/web_media.cpp web/window.cpp)

limner_layer(audio USES platform
    SOURCES mixer.cpp sound.cpp sound_limits.cpp sound_manager.cpp sound_source.cpp synthesizer.cpp voice.cpp)

limner_layer(flags USES core
    SOURCES command_line.cpp
    NATIVE native/arguments.cpp LIBRARIES CLI11::CLI11
    WEB web/arguments.cpp)

# A game that makes no Client links none of it.
limner_layer(socket USES net
    SOURCES close_reasons.cpp world_client.cpp
    NATIVE native/address.cpp native/channel.cpp native/lookup.cpp native/network.cpp native/tls.cpp
    LIBRARIES Boost::headers OpenSSL::SSL Threads::Threads
    WEB web/network.cpp)

limner_layer(engine USES saves tools navigation SOURCES live_maps.cpp loop.cpp start.cpp)

limner_layer(app USES engine render platform audio flags socket
    SOURCES demo.cpp display.cpp frame.cpp joining.cpp loading.cpp offscreen_canvas.cpp presenter.cpp rasterizer.cpp run.cpp
        screen.cpp settings.cpp test_display.cpp
        data_files.cpp fonts.cpp loading_screen.cpp preloader.cpp
    NATIVE native/play.cpp
    WEB web/play.cpp web/system.cpp)
# Each is an object of its own, so that only what uses it links it: a game with no Client needs no socket, a script has
# a loop of its own, a C++ game's page has no live maps, and one that preloads nothing needs no sound.
set_source_files_properties(app/demo.cpp app/joining.cpp app/run.cpp app/web/play.cpp engine/live_maps.cpp
    app/preloader.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A game that makes no widget and no Actions links none of it.
limner_layer(ui USES app
    SOURCES action_set.cpp actions.cpp box.cpp box_layout.cpp control.cpp controls.cpp dialogs.cpp gui.cpp gui_keys.cpp
        gui_pointers.cpp menus.cpp panel.cpp skin.cpp text_field.cpp touch_controls.cpp widget.cpp)

if(NOT EMSCRIPTEN)
    limner_layer(publish USES formats net
        NATIVE code_strings.cpp encoding.cpp git_ignore.cpp listing.cpp mentions.cpp page.cpp project_id.cpp selection.cpp)
    pkg_check_modules(Publish IMPORTED_TARGET GLOBAL gumbo libgit2)
    if(Publish_FOUND)
        target_link_libraries(limner_publish PRIVATE $<BUILD_INTERFACE:PkgConfig::Publish>) # see limner-config.cmake
    else()
        limner_lacks(limner_publish
            "limner::server needs Gumbo and libgit2. Install them (on Debian, libgumbo-dev and libgit2-dev) and run cmake again")
    endif()

    # Child processes are a part of the os layer that only servers and the command link, so that a game needs no libuv.
    add_library(limner_process STATIC os/child_process.cpp os/posix/process_control.cpp)
    set_property(GLOBAL APPEND PROPERTY LIMNER_LAYERS limner_process)
    target_link_libraries(limner_process PUBLIC limner_api limner_os)
    pkg_check_modules(Uv IMPORTED_TARGET GLOBAL libuv>=1.44)
    if(Uv_FOUND)
        target_link_libraries(limner_process PRIVATE $<BUILD_INTERFACE:PkgConfig::Uv>)
    else()
        limner_lacks(limner_process "limner::server needs libuv. Install it (on Debian, libuv1-dev) and run cmake again")
    endif()
    include(server/server.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(stock/stock.cmake)
endif()

# The C++ side of limner.js.
set(script_sources lifetime.cpp page.cpp recorder.cpp support.cpp marshal.cpp writes.cpp
    room_runners.cpp rooms.cpp script_room.cpp
    canvas2d/batch.cpp canvas2d/compositor.cpp canvas2d/page_images.cpp canvas2d/page_painter.cpp
    canvas2d/page_text.cpp canvas2d/sketch.cpp limn/limn_objects.cpp limn/limn_page.cpp limn/limn_save.cpp)
list(TRANSFORM script_sources PREPEND script/)
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
    include(${PROJECT_SOURCE_DIR}/cmake/script.cmake)
elseif(LIMNER_LINT)
    add_library(limner_script OBJECT EXCLUDE_FROM_ALL ${script_sources})
    target_include_directories(limner_script PRIVATE script)
    target_link_libraries(limner_script PRIVATE limner_ui)
endif()

# What a game links: the public headers, and none of the layers' own.
add_library(limner INTERFACE)
target_link_libraries(limner INTERFACE limner_api $<LINK_ONLY:limner_ui>)
add_library(limner::limner ALIAS limner)

if(EMSCRIPTEN)
    # The page that limner_game() puts round a game.
    set(page ${PROJECT_BINARY_DIR}/page)
    limner_bundle(${page}/page.js js/page/main.ts)
    limner_bundle(${page}/export.js js/export/main.ts) # for a JavaScript game that is exported
    configure_file(${PROJECT_SOURCE_DIR}/js/page/index.html ${page}/index.html COPYONLY)
    add_custom_target(limner_page ALL DEPENDS ${page}/page.js ${page}/export.js)
    set_target_properties(limner PROPERTIES LIMNER_PAGE ${page})
    file(GLOB bundler CONFIGURE_DEPENDS ${LIMNER_ESBUILD})
    if(NOT bundler)
        limner_lacks(limner_page "a game's page needs Limner's npm packages: npm ci --prefix '${PROJECT_SOURCE_DIR}'")
    endif()
    return()
endif()
if(NOT PROJECT_IS_TOP_LEVEL) # what follows, and what it must find, is no part of the library
    return()
endif()

include(cli/cli.cmake)

# These run briefly, or wait on other programs and the disk. -O1 compiles them in about half the time of -O3.
foreach(target IN ITEMS limner_cli limner_flags limner_os limner_process)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
