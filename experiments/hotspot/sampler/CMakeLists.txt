# An agent that HotSpot loads, so it is never built with the sanitizers.
find_program(JAVAC javac HINTS $ENV{JAVA_HOME}/bin REQUIRED)
get_filename_component(javac ${JAVAC} REALPATH)
get_filename_component(jdk ${javac}/../.. ABSOLUTE)

add_library(escapade-sampler MODULE sampler.c hidden_classes.c)
target_include_directories(escapade-sampler SYSTEM PRIVATE ${jdk}/include ${jdk}/include/linux)
target_compile_options(escapade-sampler PRIVATE -fno-sanitize=all)
target_link_options(escapade-sampler PRIVATE -fno-sanitize=all)
target_link_libraries(escapade-sampler PRIVATE PkgConfig::JANSSON m)
set_target_properties(escapade-sampler PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/escapade)
add_dependencies(escapade escapade-sampler)
install(TARGETS escapade-sampler DESTINATION lib/escapade)
