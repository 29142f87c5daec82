# pip builds this project: all of Ballast, and the extension module. Both are installed into the package's folder.
cmake_minimum_required(VERSION 3.25)
project(BallastPython LANGUAGES C CXX)

option(BALLAST_PREBUILT "Build only the extension, for a Ballast that is already in CMAKE_INSTALL_PREFIX" OFF)

if(BALLAST_PREBUILT)
  find_package(Ballast REQUIRED PATHS ${CMAKE_INSTALL_PREFIX} NO_DEFAULT_PATH)
else()
  include(Requirements.cmake)
  add_subdirectory(.. ballast)
  get_directory_property(Ballast_VERSION DIRECTORY .. DEFINITION PROJECT_VERSION)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(nanobind_VERSION VERSION_LESS 3)
  set(CMAKE_UNITY_BUILD OFF) # Its sources cannot be compiled as one.
endif()
nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS
  extension/calls.cpp extension/handles.cpp extension/module.cpp extension/stack.cpp)
target_link_libraries(_native PRIVATE Ballast::ballast)
target_include_directories(_native PRIVATE ..)
target_compile_definitions(_native PRIVATE BALLAST_VERSION="${Ballast_VERSION}")
target_compile_options(_native PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers $<$<BOOL:${BALLAST_WERROR}>:-Werror>)
set_target_properties(_native PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/lib)
install(TARGETS _native DESTINATION .)
