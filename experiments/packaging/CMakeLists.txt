# What is installed, and the .deb and .tar.gz that hold it. Every file finds the others by a relative path.
include(CMakePackageConfigHelpers)

# libescapade is one object in which only the names of the public headers are global, so it cannot clash with a user's.
set(library ${PROJECT_BINARY_DIR}/libescapade.a)
add_custom_command(OUTPUT ${library} DEPENDS escapade_vm escapade_analysis VERBATIM
                   COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:escapade_vm>
                           $<TARGET_FILE:escapade_analysis> -o escapade.o
                   COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=escapade_* escapade.o
                   COMMAND ${CMAKE_AR} rcs ${library} escapade.o)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/escapade.1)
add_custom_command(OUTPUT ${manual} DEPENDS escapade escapade.1.in manual.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DESCAPADE=$<TARGET_FILE:escapade> -DVERSION=${PROJECT_VERSION}
                           -DOUTPUT=${manual} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake)
add_custom_target(product ALL DEPENDS escapade ${library} ${manual})

add_executable(example_policy ../data/policy/policy.c)
target_link_libraries(example_policy PRIVATE escapade_vm)
add_library(climb MODULE ../data/policy/climb.c)
set_target_properties(climb PROPERTIES PREFIX "")

configure_file(escapade.pc.in escapade.pc @ONLY)
write_basic_package_version_file(EscapadeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS escapade DESTINATION bin)
install(DIRECTORY ../data/ DESTINATION share/escapade)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/escapade DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/escapade OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/escapade OPTIONAL)
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME escapade)
install(FILES ${library} DESTINATION lib)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/escapade.pc DESTINATION lib/pkgconfig)
install(FILES EscapadeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/EscapadeConfigVersion.cmake
        DESTINATION lib/cmake/Escapade)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME escapade)
set(CPACK_PACKAGE_CONTACT "The Escapade project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# With no supported JDK installed, the first clause brings the system's default. The second holds if that is too new.
set(jdks "openjdk-25-jdk-headless | openjdk-21-jdk-headless | openjdk-17-jdk-headless")
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "default-jdk-headless (>= 2:1.17) | ${jdks}, ${jdks}, gnuplot-nox | gnuplot, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzip-dev, zlib1g-dev, pkg-config")
file(GLOB package_lists ../data/corpus/*/packages)
foreach(list IN LISTS package_lists)
    file(STRINGS ${list} packages)
    list(APPEND corpus_packages ${packages})
endforeach()
list(JOIN corpus_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
