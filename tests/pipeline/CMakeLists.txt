ballast_test(pipeline_test SOURCES parallel_copy_test.cpp tiling_test.cpp pipeline_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_device NEEDS ballast_opencl)
