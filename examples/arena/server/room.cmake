# The arena's rules, room and bots, for a server or a test to link. It needs no window.
add_library(arena_room STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/../rules.cpp
    ${CMAKE_CURRENT_LIST_DIR}/bot.cpp ${CMAKE_CURRENT_LIST_DIR}/room.cpp)
target_include_directories(arena_room INTERFACE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(arena_room PUBLIC limner_api PRIVATE limner_net)
set_target_properties(arena_room PROPERTIES UNITY_BUILD OFF) # a test that links the client too takes its rules
