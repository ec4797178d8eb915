if(EMSCRIPTEN)
    return()
endif()

find_package(Boost 1.81 REQUIRED)

set(plain_sources lagged.cpp load_map.cpp log.cpp server.cpp guide/guide.cpp guide/guide_world.cpp guide/request.cpp
    http/site.cpp http/url.cpp transport/frame.cpp)
set(beast_sources transport/http_peer.cpp transport/peer.cpp transport/route.cpp transport/transport.cpp
    transport/web_socket_peer.cpp)
limner_layer(server USES net formats
    NATIVE ${plain_sources} ${beast_sources}
    LIBRARIES Boost::headers nlohmann_json::nlohmann_json CLI11::CLI11 Threads::Threads)

# Beast is slow to compile, so in every build those that use it are one unit, and the rest another.
foreach(group IN ITEMS plain beast)
    list(TRANSFORM ${group}_sources PREPEND server/)
    set_source_files_properties(${${group}_sources} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(limner_server PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# A server reads its flags as a game does, but cannot link app, which needs SDL. Each of these stays an object by
# itself, so that a program which links both layers takes it from one.
set(flag_sources app/command_line.cpp app/native/arguments.cpp)
target_sources(limner_server PRIVATE ${flag_sources})
target_include_directories(limner_server PRIVATE app)
set_source_files_properties(${flag_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What a game's server links: the public headers, and none of the layers' own.
add_library(limner_server_api INTERFACE)
target_link_libraries(limner_server_api INTERFACE limner_api $<LINK_ONLY:limner_server>)
set_target_properties(limner_server_api PROPERTIES EXPORT_NAME server)
add_library(limner::server ALIAS limner_server_api)

include(${CMAKE_CURRENT_LIST_DIR}/../stock/stock.cmake)

# A project that has no server does not build one.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(limner_server limner_stock PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
