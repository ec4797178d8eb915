# The limner-server program, and the arena that it hosts. The arena example is a client for that room.

# What the room and its clients must agree on. The browser's build has this too.
add_library(arena_rules STATIC EXCLUDE_FROM_ALL stock/arena/rules.cpp)
target_include_directories(arena_rules INTERFACE stock)
target_link_libraries(arena_rules PUBLIC limner_api PRIVATE limner_net)
if(EMSCRIPTEN)
    return()
endif()

add_library(arena_room STATIC EXCLUDE_FROM_ALL stock/arena/bot.cpp stock/arena/room.cpp)
target_link_libraries(arena_room PUBLIC arena_rules PRIVATE limner_net)

add_executable(limner_stock stock/main.cpp)
target_link_libraries(limner_stock PRIVATE arena_room limner::server)
set_target_properties(limner_stock PROPERTIES OUTPUT_NAME limner-server
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    INSTALL_RPATH $ORIGIN/lib) # where `limner export --deploy` puts its libraries
target_link_options(limner_stock PRIVATE LINKER:--disable-new-dtags) # unlike a RUNPATH, an RPATH serves theirs too
