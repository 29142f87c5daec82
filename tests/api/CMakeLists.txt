ballast_test(api_test SOURCES c_caller.c batches_test.cpp c_api_test.cpp device_test.cpp extensions_test.cpp
    half_matrices_test.cpp handle_test.cpp images_test.cpp routines_test.cpp scalars_test.cpp
  LIBRARIES ballast_host ballast_test_device NEEDS ballast_opencl ballast_reference ballast_system)
# The fault layer is preloaded, which only a build for this machine can do.
if(NOT is_port)
  ballast_test(framework_test SOURCES buffers_test.cpp device_numbers_test.cpp
    LIBRARIES ballast_fault_layer ballast_host ballast_test_device NEEDS ballast_opencl)
endif()
