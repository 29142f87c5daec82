# What the tests that use an OpenCL device share.
ballast_library(ballast_test_device SOURCES buffered_call.cpp callers_device.cpp level3_models.cpp problem.cpp
  PUBLIC ballast_opencl_runtime ballast_test_support)
