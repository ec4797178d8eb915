# The server layer, limner::server, and the limner-server program.
set(plain_sources match_service.cpp endpoints.cpp instance.cpp lagged_service.cpp load_map.cpp log.cpp metrics.cpp server.cpp
    settings.cpp shard.cpp address/address_limits.cpp address/ip_address.cpp address/origins.cpp json/json_service.cpp
    json/json_world.cpp json/json_request.cpp transport/frame.cpp transport/frame_reader.cpp
    transport/tcp_stream.cpp transport/tls.cpp)
set(beast_sources transport/http_peer.cpp transport/http_request.cpp transport/worker.cpp transport/peer.cpp
    transport/route.cpp transport/transport.cpp transport/web_socket_peer.cpp)
limner_layer(server USES net formats flags
    NATIVE ${plain_sources} ${beast_sources}
    LIBRARIES Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads)

# Beast is slow to compile, so in every build those that use it are one unit, and the rest another.
foreach(group IN ITEMS plain beast)
    list(TRANSFORM ${group}_sources PREPEND server/)
    set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(limner_server PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(part IN ITEMS auth http match)
    include(${CMAKE_CURRENT_LIST_DIR}/${part}/${part}.cmake)
endforeach()

# What a game's server links: the public headers, and none of the layers' own.
add_library(limner_server_api INTERFACE)
target_link_libraries(limner_server_api INTERFACE limner_api $<LINK_ONLY:limner_server>)
set_target_properties(limner_server_api PROPERTIES EXPORT_NAME server)
add_library(limner::server ALIAS limner_server_api)

if(PROJECT_IS_TOP_LEVEL)
    include(${PROJECT_SOURCE_DIR}/examples/arena/server/room.cmake)
    add_executable(limner_stock stock/main.cpp)
    target_link_libraries(limner_stock PRIVATE arena_room limner::server)
    set_target_properties(limner_stock PROPERTIES OUTPUT_NAME limner-server
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
