# limner-server.
include(${PROJECT_SOURCE_DIR}/examples/arena/server/room.cmake)
add_executable(limner_stock stock/main.cpp)
target_link_libraries(limner_stock PRIVATE arena_room limner::server)
set_target_properties(limner_stock PROPERTIES OUTPUT_NAME limner-server
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
