# Copies a folder to examples/js/NAME, with the engine's scripts that its page names beside it. Further arguments are
# files of other examples that it shares.
function(limner_js_example name)
    file(GLOB own LIST_DIRECTORIES false CONFIGURE_DEPENDS ${name}/*)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/examples/)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set(scripts ${PROJECT_BINARY_DIR}/limner.js)
    set(engine limner_js)
    add_custom_target(js_${name} ALL VERBATIM COMMENT "Gathering examples/js/${name}"
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${CMAKE_COMMAND} -E copy_if_different ${own} ${ARGN} ${scripts} ${folder})
    add_dependencies(js_${name} ${engine})
endfunction()

set(swarm_shares ship.png bolt.png bullets.png gnat.png moth.png explosion.png nebula.png planet.png shot.wav boom.wav
    blast.wav pickup.wav music.ogg)
list(TRANSFORM swarm_shares PREPEND shooter/)

set(slimefall_shares tiles.tsx tiles.png hero.png slime.png coin.png heart.png lift.png jump.wav coin.wav squash.wav
    hurt.wav)
list(TRANSFORM slimefall_shares PREPEND platformer/)
list(APPEND slimefall_shares shooter/bullets.png explorer/sounds/swing.wav explorer/sounds/isle.ogg
    explorer/sounds/lose.ogg)

set(snowball_shares explorer/sounds/swing.wav explorer/sounds/poof.wav explorer/sounds/gem.wav)

set(dungeon_shares explorer/glimmer.ttf)

# Any folder with a game.js is one.
file(GLOB games CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */game.js)
foreach(game IN LISTS games)
    cmake_path(GET game PARENT_PATH name)
    limner_js_example(${name} ${${name}_shares})
endforeach()
