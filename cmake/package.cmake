# The .deb and the tarball. Each holds this build and the browser's, so `cpack` needs both to have been built, as
# scripts/package does.
set(LIMNER_WEB_BUILD ${PROJECT_SOURCE_DIR}/build/web CACHE PATH "The browser's build, which cpack packs with this one")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};limner;ALL;/" "${LIMNER_WEB_BUILD};limner;ALL;/")
set(CPACK_LIMNER_WEB_BUILD ${LIMNER_WEB_BUILD})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_check.cmake)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS # whatever the umask
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
string(TOLOWER limner-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
# Moving this file removes the package_source target, which would pack build/ and node_modules/. Use git archive.
set(CPACK_SOURCE_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CMakeFiles/CPackSourceConfig.cmake)

set(CPACK_PACKAGE_CONTACT "The Limner authors" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game engine for C++ and JavaScript")
set(CPACK_PACKAGE_DESCRIPTION [[
Limner has sprites, Tiled maps, collision, sound and multiplayer. A C++ game
runs on the desktop and in the browser from one source.

This package holds the limner command, which starts, plays and exports games,
the multiplayer server, the libraries, limner.js and the manual.]])

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # adds what the programs link
# What builds and exports a game, what limner-config.cmake looks for, and a font for a system that has none.
set(depends "g++ (>= 4:12)" "cmake (>= 3.25)" ninja-build pkgconf binutils "libsdl2-dev (>= 2.0.22)"
    libsdl2-image-dev "libsndfile1-dev (>= 1.1)" libmpg123-dev libfreetype-dev libharfbuzz-dev libfontconfig-dev
    libfribidi-dev libhwy-dev libexpat1-dev zlib1g-dev libzstd-dev "libssl-dev (>= 3)" libhiredis-dev libgumbo-dev
    libgit2-dev libsqlite3-dev libpq-dev libuv1-dev libc6-dev fonts-dejavu-core)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
# These export C++ and JavaScript's modules for the web, run JavaScript rooms, and let a game check a wss: server.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "emscripten, esbuild, nodejs, ca-certificates")
# These open a page, play one with no window, and link faster.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xdg-utils, chromium, mold")
include(CPack)

# Debian keeps all of a package's terms in one file.
file(READ LICENSE own_terms)
file(READ licenses/README.md others_terms)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LICENSE licenses/README.md)
file(CONFIGURE OUTPUT copyright @ONLY CONTENT [[
@own_terms@
@others_terms@
The Apache licence is in share/limner/licenses/Apache-2.0.txt, and on Debian in /usr/share/common-licenses/Apache-2.0.
Unicode's licence is in share/limner/licenses/Unicode.txt.
]])
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION share/doc/limner)
