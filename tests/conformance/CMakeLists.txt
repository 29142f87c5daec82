find_program(BALLAST_CLANG NAMES clang clang-14 clang-18)
find_program(BALLAST_OCLGRIND oclgrind)
ballast_library(ballast_catalogue SOURCES catalogue.cpp PUBLIC ballast_opencl_runtime)
set_target_properties(ballast_catalogue PROPERTIES EXCLUDE_FROM_ALL ON)

add_library(renaming_layer MODULE renaming_layer.cpp)
target_include_directories(renaming_layer PRIVATE ${OpenCL_INCLUDE_DIRS})
set_target_properties(renaming_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(vendors_test SOURCES drivers_test.cpp vendor_compilers.cpp vendors_test.cpp
  LIBRARIES ballast_fault_layer ballast_catalogue NEEDS ballast_command renaming_layer)
target_compile_definitions(vendors_test PRIVATE BALLAST_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

if(BALLAST_CLANG)
  ballast_test(opencl_c_test SOURCES opencl_c_test.cpp LIBRARIES ballast_catalogue)
  target_compile_definitions(opencl_c_test PRIVATE BALLAST_CLANG="${BALLAST_CLANG}")
else()
  message(STATUS "clang is absent: the kernels will not be checked against OpenCL C 1.2")
endif()

if(BALLAST_OCLGRIND)
  add_executable(run_catalogue run_catalogue.cpp)
  target_link_libraries(run_catalogue PRIVATE ballast_catalogue)
  add_executable(check_stage check_stage.cpp)
  target_link_libraries(check_stage PRIVATE ballast_test_support)
  add_dependencies(check_stage ballast_opencl)
  set_target_properties(check_stage run_catalogue PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  ballast_test(oclgrind_test SOURCES oclgrind_test.cpp LIBRARIES ballast_tuning NEEDS check_stage run_catalogue)
  target_compile_definitions(oclgrind_test PRIVATE BALLAST_OCLGRIND="${BALLAST_OCLGRIND}")
  # The eigenvalue and SVD stages alone take most of an hour.
  set_tests_properties(oclgrind_test_long PROPERTIES TIMEOUT 21600)
else()
  message(STATUS "Oclgrind is absent: the kernels will not be checked for races and bad accesses")
endif()
