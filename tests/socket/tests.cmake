# The desktop's WebSocket, on loopback. It links no SDL.
find_package(Boost 1.81 REQUIRED)
limner_tests(socket USES test_main limner_socket Boost::headers SOURCES socket/address_test.cpp socket/socket_test.cpp)
