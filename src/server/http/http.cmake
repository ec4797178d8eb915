# Serving files: a part of the server layer, which is one unit.
set(http_sources catalog.cpp engine_scripts.cpp file_response.cpp gzip_cache.cpp media_types.cpp site.cpp url.cpp)
list(TRANSFORM http_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(limner_server PRIVATE ${http_sources})
set_source_files_properties(${http_sources} PROPERTIES UNITY_GROUP http)
target_link_libraries(limner_server PUBLIC limner_publish PRIVATE $<BUILD_INTERFACE:PkgConfig::Formats>) # for zlib
