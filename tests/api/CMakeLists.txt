ballast_test(api_test SOURCES c_caller.c c_api_test.cpp device_test.cpp handle_test.cpp routines_test.cpp scalars_test.cpp
  LIBRARIES ballast_host OpenCL::OpenCL NEEDS ballast_opencl ballast_reference)
