# What find_package(limner) reads. It gives the target limner::limner and the function limner_game(), for the desktop
# or, under emcmake, the browser.
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/limner_game.cmake)
if(TARGET limner::limner)
    return()
endif()

if(EMSCRIPTEN)
    include(${CMAKE_CURRENT_LIST_DIR}/limner-web.cmake)
    set_target_properties(limner::limner PROPERTIES LIMNER_PAGE ${CMAKE_CURRENT_LIST_DIR}/../../../share/limner/page)
else()
    include(CMakeFindDependencyMacro)
    find_dependency(Threads)
    find_dependency(PkgConfig)
    pkg_check_modules(LimnerNeeds IMPORTED_TARGET
        sdl2>=2.0.22 SDL2_image SDL2_mixer>=2.6 freetype2 harfbuzz fontconfig fribidi expat zlib libzstd libhwy)
    if(NOT LimnerNeeds_FOUND)
        set(limner_FOUND FALSE)
        set(limner_NOT_FOUND_MESSAGE "pkg-config cannot find a library that Limner needs, as named above")
        return()
    endif()
    include(${CMAKE_CURRENT_LIST_DIR}/limner-desktop.cmake)
    # Every layer uses core, so these come last when a game is linked.
    target_link_libraries(limner::limner_core INTERFACE $<LINK_ONLY:PkgConfig::LimnerNeeds> Threads::Threads)
endif()
