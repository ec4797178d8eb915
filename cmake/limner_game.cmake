# Makes an executable target a game, in a folder of the target's name under the current binary folder. On the desktop
# that holds the program and its assets. Built by Emscripten, it is a page that any static host can serve.
#
#   limner_game(TARGET [ASSETS FILE_OR_FOLDER...] [BASE FOLDER] [TOUCH_KEYS KEY...])
#
# The game names each asset by its path from BASE, which is the current source folder unless given. TOUCH_KEYS are the
# buttons that the page shows on a touch screen: Arrows, Space, Enter, Escape, Shift, a capital letter or a digit.
#
# A file .limner-id in the current source folder names the game's save, unless the game's code gives an id.
function(limner_game target)
    cmake_parse_arguments(PARSE_ARGV 1 GAME "" "BASE" "ASSETS;TOUCH_KEYS")
    if(GAME_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "limner_game: unknown \"${GAME_UNPARSED_ARGUMENTS}\"; expected ASSETS, BASE or TOUCH_KEYS")
    endif()
    foreach(key IN LISTS GAME_TOUCH_KEYS)
        if(NOT key MATCHES "^(Arrows|Space|Enter|Escape|Shift|[A-Z0-9])$")
            message(FATAL_ERROR "limner_game: the touch key is \"${key}\"; expected Arrows, Space, Enter, Escape, "
                "Shift, a capital letter or a digit")
        endif()
    endforeach()

    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target})
    target_link_libraries(${target} PRIVATE limner::limner)
    # A generator expression keeps a generator of several configurations from adding a folder for each.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${folder}>)
    _limner_add_id(${target})
    set(base ${CMAKE_CURRENT_SOURCE_DIR})
    cmake_path(APPEND base ${GAME_BASE})
    _limner_list_assets(names ${base} ${GAME_ASSETS})

    if(EMSCRIPTEN)
        _limner_add_page(${target} ${folder} ${base} "${names}" "${GAME_TOUCH_KEYS}")
        set(folder ${folder}/assets)
    endif()
    foreach(name IN LISTS names)
        configure_file(${base}/${name} ${folder}/${name} COPYONLY)
    endforeach()
endfunction()

# Compiles in the id that .limner-id holds, if there is that file. src/engine/start.cpp has the default.
function(_limner_add_id target)
    set(file "${CMAKE_CURRENT_SOURCE_DIR}/.limner-id")
    if(NOT CMAKE_SUPPRESS_REGENERATION) # so that a build notices when the file is made
        string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${file}")
        file(GLOB found CONFIGURE_DEPENDS "${pattern}")
    endif()
    if(NOT EXISTS "${file}")
        return()
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS .limner-id)

    file(READ "${file}" text)
    string(ASCII 239 187 191 byte_order_mark)
    if(NOT text MATCHES "^(${byte_order_mark})?[ \t\r\n]*([a-z0-9]+)[ \t\r\n]*$")
        message(FATAL_ERROR "limner_game: ${file} names the game's save, and must be one line of lower-case letters "
            "and digits")
    endif()
    set(id ${CMAKE_MATCH_2})
    if(NOT target STREQUAL "game") # one folder may build several games
        string(APPEND id -${target})
    endif()

    set(source ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_id.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "namespace limner { const char* projectId() { return \"@id@\"; } }\n" @ONLY)
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    target_sources(${target} PRIVATE ${source})
endfunction()

# The paths from `base` of the given files, and of all those in the given folders.
function(_limner_list_assets result base)
    set(names)
    foreach(asset IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH asset BASE_DIRECTORY ${base} NORMALIZE OUTPUT_VARIABLE path)
        cmake_path(IS_PREFIX base ${path} NORMALIZE is_inside)
        if(NOT is_inside OR NOT EXISTS ${path})
            message(FATAL_ERROR "limner_game: the asset \"${asset}\" is not in ${base}")
        endif()
        if(IS_DIRECTORY ${path})
            file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${base} ${path}/*)
        else()
            file(RELATIVE_PATH found ${base} ${path})
        endif()
        list(APPEND names ${found})
    endforeach()
    list(REMOVE_DUPLICATES names)
    set(${result} ${names} PARENT_SCOPE)
endfunction()

# Adds what js/page/main.ts expects to find beside itself.
function(_limner_add_page target folder base names touch_keys)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME game SUFFIX .wasm)
    target_link_options(${target} PRIVATE LINKER:--export=guardCall) # even if it never calls run()

    set(manifest [[{ "assets": {} }]])
    foreach(name IN LISTS names)
        file(SIZE ${base}/${name} size)
        string(JSON manifest SET ${manifest} assets ${name} ${size})
    endforeach()
    list(TRANSFORM touch_keys REPLACE ".+" [["\0"]])
    list(JOIN touch_keys , touch_keys)
    string(JSON manifest SET ${manifest} touchKeys "[${touch_keys}]")
    file(CONFIGURE OUTPUT ${folder}/game.json CONTENT @manifest@ @ONLY) # which leaves it alone if it is the same

    get_target_property(page limner::limner LIMNER_PAGE)
    add_custom_command(OUTPUT ${folder}/index.html ${folder}/page.js DEPENDS ${page}/index.html ${page}/page.js VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy ${page}/index.html ${page}/page.js ${folder})
    add_custom_target(${target}_page DEPENDS ${folder}/index.html ${folder}/page.js)
    add_dependencies(${target} ${target}_page)
    if(TARGET limner_page) # an installed package has it ready made
        add_dependencies(${target}_page limner_page)
    endif()
endfunction()
