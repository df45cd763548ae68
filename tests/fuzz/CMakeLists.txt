# Every build compiles the targets; scripts/fuzz also links them with libFuzzer.
option(ESCAPADE_FUZZ "Link the libFuzzer targets" OFF)

file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source IN LISTS targets)
    get_filename_component(name ${source} NAME_WE)
    if(ESCAPADE_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE escapade_analysis)
endforeach()
