# A client's WebSocket. A game that makes no Client links none of it.
if(NOT EMSCRIPTEN)
    find_package(Boost 1.81 REQUIRED)
endif()

limner_layer(socket USES net
    SOURCES address.cpp world_client.cpp
    NATIVE native/lookup.cpp native/network.cpp LIBRARIES Boost::headers Threads::Threads
    WEB web/network.cpp)
target_link_libraries(limner_app PUBLIC limner_socket)

if(LIMNER_LINT) # cmake/script.cmake builds it
    add_library(limner_script_net OBJECT EXCLUDE_FROM_ALL script/net/party.cpp)
    target_link_libraries(limner_script_net PRIVATE limner_net)
endif()
