# Sign-in: a part of the server layer, which is one unit.
set(auth_sources base64_url.cpp claims.cpp guest_identity.cpp key_set.cpp key_source.cpp key_store.cpp sign_in.cpp
    verification_key.cpp ../outbound/outbound_stream.cpp)
list(TRANSFORM auth_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(limner_server PRIVATE ${auth_sources})
set_source_files_properties(${auth_sources} PROPERTIES UNITY_GROUP auth)
# This is a unit of its own, so that the rest need not read Beast's parser.
target_sources(limner_server PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../outbound/http_get.cpp)
