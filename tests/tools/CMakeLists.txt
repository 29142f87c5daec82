ballast_test(tools_test SOURCES bench_test.cpp command_test.cpp conformance_test.cpp trial_test.cpp tune_test.cpp
  LIBRARIES ballast_fault_layer ballast_tools ballast_reference_routines 
  NEEDS ballast_command ballast_blas fake_plugin plain_backend_1_0 HAS_LONG)
