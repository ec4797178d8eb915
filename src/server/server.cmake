# The server layer, limner::server.

# Beast and nlohmann JSON are slow to compile, so in every build all the users of each are one unit.
set(beast_sources outbound/http_get.cpp transport/http_peer.cpp transport/http_request.cpp transport/peer.cpp
    transport/route.cpp transport/transport.cpp transport/web_socket_peer.cpp transport/worker.cpp)
set(json_sources auth/base64_url.cpp auth/claims.cpp auth/guest_identity.cpp auth/key_set.cpp auth/key_source.cpp
    auth/key_store.cpp auth/sign_in.cpp auth/verification_key.cpp json/json_request.cpp match/match_api.cpp
    storage/storage_api.cpp)
set(match_sources match/broker.cpp match/directory.cpp match/matchmaker.cpp match/memory_directory.cpp match/records.cpp
    match/redis_directory.cpp match/redis_link.cpp match/registry.cpp match/room_choice.cpp match/seat_requests.cpp
    match/seating.cpp match/secrets.cpp outbound/outbound_stream.cpp)
set(storage_sources play_service.cpp script/room_files.cpp script/room_worker.cpp storage/database.cpp
    storage/job_queue.cpp storage/leaderboards.cpp storage/places.cpp storage/postgres.cpp storage/schema.cpp
    storage/sqlite.cpp storage/values.cpp)
set(other_sources endpoints.cpp instance.cpp lagged_service.cpp load_map.cpp log.cpp match_service.cpp metrics.cpp
    server.cpp settings.cpp shard.cpp address/address_limits.cpp address/ip_address.cpp address/origins.cpp
    http/catalog.cpp http/engine_scripts.cpp http/file_response.cpp http/gzip_cache.cpp http/media_types.cpp
    http/query.cpp http/site.cpp json/json_service.cpp json/json_world.cpp
    transport/frame.cpp transport/frame_reader.cpp transport/tcp_stream.cpp transport/tls.cpp)
limner_layer(server USES net formats flags navigation publish process
    NATIVE ${beast_sources} ${json_sources} ${match_sources} ${storage_sources} ${other_sources}
    LIBRARIES Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL PkgConfig::Formats Threads::Threads)
foreach(group IN ITEMS beast json match storage other)
    list(TRANSFORM ${group}_sources PREPEND server/)
    set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(limner_server PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

pkg_check_modules(Stores IMPORTED_TARGET GLOBAL hiredis sqlite3>=3.35 libpq)
if(Stores_FOUND)
    target_link_libraries(limner_server PRIVATE $<BUILD_INTERFACE:PkgConfig::Stores>) # see limner-config.cmake
else()
    limner_lacks(limner_server
        "limner::server needs hiredis, SQLite and libpq. Install them (on Debian, libhiredis-dev, libsqlite3-dev and libpq-dev) and run cmake again")
endif()

# What a game's server links: the public headers, and none of the layers' own.
add_library(limner_server_api INTERFACE)
target_link_libraries(limner_server_api INTERFACE limner_api $<LINK_ONLY:limner_server>)
set_target_properties(limner_server_api PROPERTIES EXPORT_NAME server)
add_library(limner::server ALIAS limner_server_api)
