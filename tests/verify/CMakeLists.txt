ballast_test(verify_test SOURCES buffered_call.cpp comparison_test.cpp verify_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_problems NEEDS ballast_opencl)
