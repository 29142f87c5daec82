# The command starts without the ICD loader, so it takes OpenCL's headers alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main\\.cpp$)
if(BALLAST_OS STREQUAL linux)
  list(FILTER sources EXCLUDE REGEX /run/libraries_by_name\\.cpp$)
else()
  list(FILTER sources EXCLUDE REGEX /run/libraries\\.cpp$)
endif()
ballast_library(ballast_tools SOURCES ${sources}
  PUBLIC ballast_host ballast_tuning nlohmann_json::nlohmann_json
  PRIVATE ballast_plans ballast_routing Boost::headers ${CMAKE_DL_LIBS})
ballast_embed(ballast_tools program_scripts bench/programs/*.py)
target_include_directories(ballast_tools SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(ballast_tools PUBLIC BALLAST_VERSION="${PROJECT_VERSION}")

add_executable(ballast_command main.cpp)
target_link_libraries(ballast_command PRIVATE ballast_tools CLI11::CLI11)
target_compile_options(ballast_command PRIVATE ${BALLAST_LEAST_OPTIMISATION}) # CLI11 takes the optimiser long, and runs once
set_target_properties(ballast_command PROPERTIES OUTPUT_NAME ballast)
add_dependencies(ballast_command ballast_blas ballast_opencl ballast_reference ballast_system)
if(BALLAST_OS STREQUAL linux)
  add_dependencies(ballast_command ballast_blas64 ballast_clblast ballast_lapack_front)
endif()
target_compile_options(ballast_tools PRIVATE $<$<CONFIG:Release>:-O1>) # it only waits for the libraries that it times
