# Builds a folder's sources into examples/NAME/NAME, with its pictures beside it.
function(limner_example name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    file(GLOB pictures CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.png)
    foreach(picture IN LISTS pictures)
        configure_file(${picture} ${picture} COPYONLY)
    endforeach()
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE limner::limner)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${name})
endfunction()

# Any folder with a main.cpp is one, so a new game needs no more than a new folder.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH name)
    limner_example(${name})
endforeach()
