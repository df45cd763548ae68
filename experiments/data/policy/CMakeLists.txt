cmake_minimum_required(VERSION 3.18)
project(Policy LANGUAGES C)

find_package(Escapade REQUIRED)
add_executable(policy policy.c)
target_link_libraries(policy PRIVATE Escapade::escapade)
