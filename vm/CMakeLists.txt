file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(escapade_vm STATIC ${sources})
target_link_libraries(escapade_vm PUBLIC escapade_analysis ZLIB::ZLIB m)

# Each operation keeps its own indirect jump, so that the processor predicts them apart.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(interpreter/execute.c PROPERTIES COMPILE_OPTIONS
                                "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fcf-protection=none")
elseif(ESCAPADE_SANITIZE)
    # With a check at every pointer, Clang takes many minutes over this one function.
    # AddressSanitizer and the checks of arithmetic stay on.
    set_source_files_properties(interpreter/execute.c PROPERTIES COMPILE_OPTIONS
                                "-fno-sanitize=alignment,null,object-size,pointer-overflow")
endif()
