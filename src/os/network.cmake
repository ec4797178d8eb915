# The parts of the os layer that the server and the client's socket use.
target_sources(limner_os PRIVATE ${CMAKE_CURRENT_LIST_DIR}/posix/poller.cpp ${CMAKE_CURRENT_LIST_DIR}/posix/resources.cpp
    ${CMAKE_CURRENT_LIST_DIR}/posix/tcp_socket.cpp)
