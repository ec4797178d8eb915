# What find_package(limner) reads. It gives the target limner::limner and the function limner_game(), for the desktop
# or, under emcmake, the browser. The desktop has limner::server too. A project that needs only that asks for
# COMPONENTS server, and then builds where there is no SDL.
cmake_policy(VERSION 3.25)
# CMake may have found this file through /lib, a link to /usr/lib, so resolve links if share/ is not beside it. A link
# to the whole prefix is kept, since `limner run` uses one to hide a folder name that CMake would misread.
set(_limner_package ${CMAKE_CURRENT_LIST_DIR})
cmake_path(SET _limner_share NORMALIZE ${_limner_package}/../../../share/limner)
if(NOT EXISTS ${_limner_share})
    file(REAL_PATH ${_limner_package} _limner_package)
endif()
include(${_limner_package}/limner_game.cmake)
include(${_limner_package}/limner_project.cmake)

if(EMSCRIPTEN)
    include(${_limner_package}/limner-web.cmake)
    set_target_properties(limner::limner PROPERTIES LIMNER_PAGE ${_limner_package}/../../../share/limner/page)
    return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(OpenSSL 3)
find_dependency(PkgConfig)
pkg_check_modules(LimnerFormats IMPORTED_TARGET expat zlib libzstd)
pkg_check_modules(LimnerServer IMPORTED_TARGET hiredis gumbo libgit2 sqlite3>=3.35 libpq libuv>=1.44)
if(NOT limner_FIND_COMPONENTS STREQUAL "server")
    pkg_check_modules(LimnerScreen IMPORTED_TARGET
        sdl2>=2.0.22 SDL2_image sndfile>=1.1 libmpg123>=1.27 freetype2 harfbuzz fontconfig fribidi libhwy)
endif()
if(NOT LimnerFormats_FOUND OR NOT LimnerServer_FOUND OR NOT (LimnerScreen_FOUND OR limner_FIND_COMPONENTS STREQUAL "server"))
    set(limner_FOUND FALSE)
    set(limner_NOT_FOUND_MESSAGE "pkg-config cannot find a library that Limner needs, as named above")
    return()
endif()

if(NOT TARGET limner::limner)
    include(${_limner_package}/limner-desktop.cmake)
    target_link_libraries(limner::limner_core INTERFACE Threads::Threads)
    target_link_libraries(limner::limner_formats INTERFACE $<LINK_ONLY:PkgConfig::LimnerFormats>)
    target_link_libraries(limner::limner_server INTERFACE $<LINK_ONLY:OpenSSL::SSL> $<LINK_ONLY:PkgConfig::LimnerServer>)
    target_link_libraries(limner::limner_publish INTERFACE $<LINK_ONLY:PkgConfig::LimnerServer>)
    target_link_libraries(limner::limner_process INTERFACE $<LINK_ONLY:PkgConfig::LimnerServer>)
    target_link_libraries(limner::limner_socket INTERFACE $<LINK_ONLY:OpenSSL::SSL>)
    target_link_libraries(limner::limner_platform INTERFACE $<LINK_ONLY:PkgConfig::LimnerScreen>)
    target_link_libraries(limner::limner_render INTERFACE $<LINK_ONLY:PkgConfig::LimnerScreen>)

    # Tells a game's own server where limner.js is, for --serve. It is weak, since several targets may compile it.
    file(REAL_PATH ${_limner_package}/../../../share/limner _limner_share)
    set(_limner_source ${CMAKE_BINARY_DIR}/CMakeFiles/limner_scripts.cpp)
    file(CONFIGURE OUTPUT ${_limner_source} @ONLY CONTENT [[
extern "C" const char* limnerInstalledScripts();
__attribute__((weak)) const char* limnerInstalledScripts() { return R"limner(@_limner_share@)limner"; }
]])
    set_property(TARGET limner::server APPEND PROPERTY INTERFACE_SOURCES ${_limner_source})
endif()
