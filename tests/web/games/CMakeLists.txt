# The game that tests/web/games*.test.js play. The desktop's build has it only for the linter.
add_executable(probe main.cpp endings.cpp pictures.cpp playing.cpp)
target_include_directories(probe PRIVATE ${PROJECT_SOURCE_DIR}/tests)
limner_game(probe BASE assets ASSETS . TOUCH_KEYS Arrows Space Z)
