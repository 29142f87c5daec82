ballast_test(verify_test SOURCES comparison_test.cpp verify_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_device NEEDS ballast_opencl)
