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
target_link_libraries(results_fuzzer PRIVATE PkgConfig::JANSSON)

# The listing and the outline are linked without the command around them, which would bring the machine.
if(ESCAPADE_FUZZ)
    target_sources(verdicts_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/experiments/command/verdict_file.c)
    target_link_libraries(verdicts_fuzzer PRIVATE PkgConfig::JANSSON)
    file(GLOB listing CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/experiments/disasm/*.c)
    list(FILTER listing EXCLUDE REGEX "/disasm\\.c$")
    target_sources(class_fuzzer PRIVATE ${listing})
    target_link_libraries(class_fuzzer PRIVATE m)
    target_sources(source_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/experiments/command/source_outline.c)
    target_sources(log_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/experiments/hotspot/compile_log.c
                                      ${PROJECT_SOURCE_DIR}/experiments/hotspot/log_tag.c)
    target_sources(results_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/experiments/results/run_stream.c)
endif()
