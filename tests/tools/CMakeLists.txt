ballast_test(tools_test SOURCES bench_test.cpp command_test.cpp trial_test.cpp tune_test.cpp
  LIBRARIES ballast_fault_layer ballast_tools ballast_reference_routines NEEDS ballast_command ballast_blas HAS_LONG)
