ballast_library(ballast_lapack_rig
  SOURCES rig/decompositions.cpp rig/dense.cpp rig/examiner.cpp rig/linear_systems.cpp rig/stored.cpp
  PUBLIC ballast_fault_rig)
# The tests' own products would take longer than the solvers.
set_source_files_properties(rig/dense.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

ballast_test(lapack_test LIBRARIES ballast_costs ballast_lapack_rig ballast_host NEEDS ballast_command
  SOURCES api_test.cpp auto_test.cpp faults_test.cpp probe_test.cpp results_test.cpp)

add_test(NAME lapack_test_by_integers COMMAND lapack_test --gtest_brief=1
  --gtest_filter=LongDevice/Results.*/opencl_d:LongDevice/Results.*/opencl_z:Each/LongResults.*/opencl_d)
set_tests_properties(lapack_test_by_integers PROPERTIES ENVIRONMENT TESTS_INTEGER_DOUBLE=on LABELS long TIMEOUT 7200)
