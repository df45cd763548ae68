file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(escapade_experiments STATIC ${sources})
target_link_libraries(escapade_experiments PUBLIC escapade_vm PkgConfig::JANSSON m ${CMAKE_DL_LIBS})

add_executable(escapade main.c)
target_link_libraries(escapade PRIVATE escapade_experiments)
set_target_properties(escapade PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The command finds its data in ../share/escapade when installed, and in share/escapade in the build tree.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/escapade SYMBOLIC)

add_subdirectory(hotspot/sampler)
add_subdirectory(packaging)
