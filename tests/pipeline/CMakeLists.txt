ballast_test(pipeline_test SOURCES problems.cpp tiling_test.cpp pipeline_test.cpp
  LIBRARIES ballast_fault_layer ballast_opencl_runtime NEEDS ballast_opencl HAS_LONG)
