# limner-server.
add_executable(limner_stock stock/main.cpp)
target_link_libraries(limner_stock PRIVATE limner::server)
set_target_properties(limner_stock PROPERTIES OUTPUT_NAME limner-server
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
