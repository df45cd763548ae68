# find_package(Escapade) gives the target Escapade::escapade.
include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Threads)
find_dependency(ZLIB)
pkg_check_modules(ESCAPADE_LIBZIP REQUIRED IMPORTED_TARGET libzip)

if(NOT TARGET Escapade::escapade)
    get_filename_component(_escapade_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH) # /lib may be a link to /usr/lib
    get_filename_component(_escapade_prefix "${_escapade_prefix}/../../.." ABSOLUTE)
    add_library(Escapade::escapade STATIC IMPORTED)
    set_target_properties(Escapade::escapade PROPERTIES
        IMPORTED_LOCATION "${_escapade_prefix}/lib/libescapade.a"
        INTERFACE_INCLUDE_DIRECTORIES "${_escapade_prefix}/include"
        INTERFACE_LINK_LIBRARIES "PkgConfig::ESCAPADE_LIBZIP;ZLIB::ZLIB;Threads::Threads;m")
    unset(_escapade_prefix)
endif()
