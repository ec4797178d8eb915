# All that the CMakeLists.txt of a folder from `limner new` needs. It builds the folder's sources into the target `game`
# and, on the desktop, server/*.cpp into `server`. The `limner` command sees to the assets.
#
#   limner_project([TOUCH_KEYS KEY...])
#
# TOUCH_KEYS are as for limner_game(). The build type Play, which `limner run` asks for, is the quickest to build again.
function(limner_project)
    cmake_parse_arguments(PARSE_ARGV 0 GIVEN "" "" "TOUCH_KEYS")
    if(GIVEN_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "limner_project: unknown \"${GIVEN_UNPARSED_ARGUMENTS}\"; expected TOUCH_KEYS")
    endif()

    _limner_list_sources(sources "")
    if(NOT sources)
        message(FATAL_ERROR "limner_project: there is no .cpp file in ${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    add_executable(game ${sources})
    limner_game(game TOUCH_KEYS ${GIVEN_TOUCH_KEYS})
    set(headers limner/limner.hpp)

    _limner_list_sources(sources server/)
    if(sources)
        list(APPEND headers limner/net.hpp)
    endif()
    _limner_tune(game "${headers}")
    if(sources AND NOT EMSCRIPTEN)
        add_executable(server ${sources})
        target_link_libraries(server PRIVATE limner::server)
        set_target_properties(server PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}/server>)
        _limner_add_id(server) # which names its database
        _limner_tune(server "${headers}")
    endif()
endfunction()

# The sources in a folder of the project and under it, but for those that are hidden, or that tools have made.
function(_limner_list_sources result folder)
    set(root ${CMAKE_CURRENT_SOURCE_DIR})
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${root}/${folder}")
    if(NOT CMAKE_SUPPRESS_REGENERATION)
        set(watch CONFIGURE_DEPENDS)
    endif()
    file(GLOB sources ${watch} RELATIVE ${root} "${pattern}[!.]*.cpp" "${pattern}[!.]*.cc" "${pattern}[!.]*.cxx")
    file(GLOB entries RELATIVE ${root} "${pattern}[!.]*")
    list(FILTER entries EXCLUDE REGEX "^(assets|build|server|tests)$|(^|/)(CMakeFiles|node_modules)$")
    foreach(entry IN LISTS entries)
        set(path "${root}/${entry}")
        # A folder with a CMakeLists.txt is a library, for add_subdirectory().
        if(IS_DIRECTORY "${path}" AND NOT IS_SYMLINK "${path}" AND NOT EXISTS "${path}/CMakeLists.txt")
            _limner_list_sources(more "${entry}/")
            list(APPEND sources ${more})
        endif()
    endforeach()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(_limner_tune target headers)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # Barely optimised, a function that forgets to return may seem to work, and then crash once it is exported.
    target_compile_options(${target} PRIVATE -Wall -Werror=return-type)
    if(NOT CMAKE_BUILD_TYPE STREQUAL "Play")
        # Every file has the precompiled headers when it is played, so it must have them now.
        list(TRANSFORM headers PREPEND "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include ")
        list(TRANSFORM headers APPEND ">")
        target_compile_options(${target} PRIVATE ${headers})
        if(NOT EMSCRIPTEN) # `limner export` puts libraries there. Unlike a RUNPATH, an RPATH serves them too.
            set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH $ORIGIN/lib)
            target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
        endif()
        return()
    endif()

    if(target STREQUAL "game")
        list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
        target_precompile_headers(game PRIVATE ${headers})
    else()
        target_precompile_headers(${target} REUSE_FROM game)
    endif()
    target_compile_options(${target} PRIVATE -Og -g1 -pipe) # which compiles no slower than -O0
    # Each of these takes a fraction of the time that GNU ld does.
    find_program(LIMNER_LINKER NAMES ld.mold ld.lld ld.gold)
    if(LIMNER_LINKER MATCHES "ld\\.(mold|lld|gold)$")
        target_link_options(${target} PRIVATE -fuse-ld=${CMAKE_MATCH_1})
    endif()
endfunction()
