cmake_minimum_required(VERSION 3.25)
project(Ballast VERSION 1.0.0 DESCRIPTION "A self-checking OpenCL BLAS that loads as a plugin" LANGUAGES C CXX)

option(BALLAST_WERROR "Treat compiler warnings as errors" OFF)
option(BALLAST_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BALLAST_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(plugin_api)
add_subdirectory(tuning_db)
add_subdirectory(kernels)
add_subdirectory(backends)
add_subdirectory(tools)

if(BALLAST_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(BALLAST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
