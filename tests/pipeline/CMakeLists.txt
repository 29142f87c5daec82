ballast_library(ballast_test_problems SOURCES problems.cpp PUBLIC ballast_opencl_runtime GTest::gtest)

ballast_test(pipeline_test SOURCES tiling_test.cpp pipeline_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_problems NEEDS ballast_opencl HAS_LONG)
