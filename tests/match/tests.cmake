limner_tests(matchmaker USES test_main limner_server Threads::Threads SOURCES
    match/cluster_test.cpp match/directory_test.cpp match/matchmaker_test.cpp match/matching_test.cpp
    support/process.cpp)
add_dependencies(server_tests matchmaker_tests) # so that the `threads` preset has these too
