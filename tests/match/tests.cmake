limner_tests(matchmaker USES test_main limner_server OpenSSL::Crypto Threads::Threads SOURCES
    match/cluster_test.cpp match/directory_test.cpp match/matchmaker_test.cpp match/matching_test.cpp
    match/redis_test.cpp server/credentials.cpp support/process.cpp)
target_compile_definitions(matchmaker_tests PRIVATE CLUSTER_PAGE="${PROJECT_SOURCE_DIR}/docs/cluster.md")

limner_tests(key USES test_main limner_server nlohmann_json::nlohmann_json OpenSSL::Crypto Threads::Threads SOURCES
    match/key_store_test.cpp match/token_test.cpp support/process.cpp)
add_dependencies(server_tests matchmaker_tests key_tests) # so that the `threads` preset has these too
