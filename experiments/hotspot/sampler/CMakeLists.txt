# An agent that HotSpot loads, so it is never built with the sanitizers.
find_program(JAVAC javac HINTS $ENV{JAVA_HOME}/bin REQUIRED)
get_filename_component(javac ${JAVAC} REALPATH)
get_filename_component(jdk ${javac}/../.. ABSOLUTE)
# The javac on the path may be a version manager's script. Any JDK's headers from 11 on will do.
file(GLOB other_jdks /usr/lib/jvm/*)
find_path(JVMTI_HEADERS jvmti.h HINTS ${jdk} ${other_jdks} PATH_SUFFIXES include REQUIRED)

add_library(escapade-sampler MODULE sampler.c counters.c hidden_classes.c launch.c)
target_include_directories(escapade-sampler SYSTEM PRIVATE ${JVMTI_HEADERS} ${JVMTI_HEADERS}/linux)
target_compile_options(escapade-sampler PRIVATE -fno-sanitize=all)
target_link_options(escapade-sampler PRIVATE -fno-sanitize=all)
target_link_libraries(escapade-sampler PRIVATE PkgConfig::JANSSON m ${CMAKE_DL_LIBS})
set_target_properties(escapade-sampler PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/escapade)
add_dependencies(escapade escapade-sampler)
install(TARGETS escapade-sampler DESTINATION lib/escapade)
