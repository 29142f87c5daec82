ballast_library(ballast_fault_rig SOURCES rig/outcome.cpp rig/subjects.cpp
  PUBLIC ballast_fault_layer ballast_test_device)
add_dependencies(ballast_fault_rig ballast_opencl ballast_host ballast_reference)

add_executable(crash_host crash_host.cpp)
target_link_libraries(crash_host PRIVATE ballast_lapack_rig)
set_target_properties(crash_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_library(stalled_compiler MODULE stalled_compiler.c)
set_target_properties(stalled_compiler PROPERTIES C_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(faults_test LIBRARIES ballast_fault_rig NEEDS crash_host stalled_compiler
  SOURCES crash_test.cpp device_limits_test.cpp founding_failures_test.cpp kernel_faults_test.cpp nth_call_test.cpp)
