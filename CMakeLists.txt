cmake_minimum_required(VERSION 3.18)
project(Escapade VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Escape analysis and stack allocation for unmodified Java programs")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions guard the region and collector invariants, so optimized builds keep them.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(ESCAPADE_WERROR "Treat warnings as errors" OFF)
option(ESCAPADE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# Java's floating point has no fused multiply-add, and object memory is read through several types.
add_compile_options(-Wall -Wextra -ffp-contract=off -fno-strict-aliasing)
add_compile_definitions(_GNU_SOURCE ESCAPADE_VERSION="${PROJECT_VERSION}")
if(ESCAPADE_WERROR)
    add_compile_options(-Werror)
endif()
if(ESCAPADE_SANITIZE)
    add_compile_definitions(ESCAPADE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_subdirectory(analysis)
add_subdirectory(vm)
add_subdirectory(experiments)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
