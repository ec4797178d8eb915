# Builds a folder's sources into examples/NAME/NAME, with its other files beside it.
function(limner_example name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*)
    list(FILTER assets EXCLUDE REGEX "\\.[ch]pp$")
    foreach(asset IN LISTS assets)
        configure_file(${asset} ${asset} COPYONLY)
    endforeach()
    add_executable(${name} ${sources})
    set_source_files_properties(${name}/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # tests link the rest
    target_link_libraries(${name} PRIVATE limner::limner)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${name})
endfunction()

# Any folder with a main.cpp is one, so a new game needs no more than a new folder.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH name)
    limner_example(${name})
endforeach()
