# Sign-in: a part of the server layer, which is one unit.
set(auth_sources key_source.cpp sign_in.cpp)
list(TRANSFORM auth_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(limner_server PRIVATE ${auth_sources})
set_source_files_properties(${auth_sources} PROPERTIES UNITY_GROUP auth)
