find_package(nlohmann_json REQUIRED)

# These link no SDL, GL or fonts. The `threads` preset builds them alone.
limner_tests(server USES test_main limner_server nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads
    PkgConfig::Formats SOURCES
    server/address_test.cpp server/frame_test.cpp server/json_protocol_test.cpp server/http_test.cpp server/lagged_test.cpp
    server/log_test.cpp server/program_test.cpp server/service_test.cpp server/tls_test.cpp server/web_socket_test.cpp
    server/selection_test.cpp server/site_test.cpp server/credentials.cpp server/loopback.cpp support/process.cpp)
target_compile_definitions(server_tests PRIVATE LIMNER_SERVER="$<TARGET_FILE:limner_stock>")
target_link_options(server_tests PRIVATE LINKER:--wrap=accept,--wrap=send,--wrap=recv) # see loopback.cpp
add_dependencies(server_tests limner_stock)

if(LIMNER_FUZZ)
    # The service is compiled afresh, so that the server's other tests do not pay for the fuzzer's counters.
    set(json ${PROJECT_SOURCE_DIR}/src/server/json)
    add_executable(fuzz_json server/fuzz_json.cpp ${json}/json_service.cpp ${json}/json_world.cpp ${json}/json_request.cpp)
    target_include_directories(fuzz_json PRIVATE ${json}/..)
    target_compile_options(fuzz_json PRIVATE -fsanitize=fuzzer-no-link)
    target_link_libraries(fuzz_json PRIVATE limner_net -fsanitize=fuzzer)
    file(GLOB seeds ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/json/*)
    list(JOIN seeds , seeds)
    add_test(NAME Fuzz.json COMMAND fuzz_json -seed=1 -runs=10000 -timeout=30 -seed_inputs=${seeds})
endif()
