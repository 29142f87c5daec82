ballast_test(verify_test SOURCES buffered_call.cpp comparison_test.cpp verify_test.cpp ../pipeline/problems.cpp
  LIBRARIES ballast_fault_layer ballast_opencl_runtime NEEDS ballast_opencl)
