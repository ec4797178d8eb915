if(LIMNER_EXAMPLES)
    limner_tests(arena USES test_support arena_room limner::server
        SOURCES examples/arena_game_test.cpp examples/arena_room_test.cpp
            "$<FILTER:$<TARGET_OBJECTS:arena>,EXCLUDE,/main\\.cpp>")
    target_compile_definitions(arena_tests PRIVATE ARENA="$<TARGET_FILE:arena>")
    set_target_properties(arena_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples/arena)
endif()
