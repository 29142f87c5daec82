# Builds by itself against an installed Ballast: cmake -S examples/backend -B build-backend
cmake_minimum_required(VERSION 3.25)
project(PlainBackend LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Ballast 1 REQUIRED)
endif()

add_library(plain_backend MODULE plain_backend.c)
target_link_libraries(plain_backend PRIVATE Ballast::headers)
set_target_properties(plain_backend PROPERTIES C_VISIBILITY_PRESET hidden)
