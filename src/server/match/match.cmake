# The matchmaker's part of the server layer, which is one unit.
set(match_sources broker.cpp room_choice.cpp directory.cpp match_api.cpp matchmaker.cpp memory_directory.cpp records.cpp
    redis_directory.cpp redis_link.cpp registry.cpp seating.cpp secrets.cpp seat_requests.cpp)
list(TRANSFORM match_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(limner_server PRIVATE ${match_sources})
set_source_files_properties(${match_sources} PROPERTIES UNITY_GROUP match)

pkg_check_modules(Hiredis IMPORTED_TARGET GLOBAL hiredis)
if(Hiredis_FOUND)
    target_link_libraries(limner_server PRIVATE $<BUILD_INTERFACE:PkgConfig::Hiredis>) # see limner-config.cmake
else()
    limner_lacks(limner_server "limner::server needs hiredis. Install it (on Debian, libhiredis-dev) and run cmake again")
endif()
