add_library(fake_plugin MODULE fake_plugin.cpp)
target_link_libraries(fake_plugin PRIVATE ballast_reference_routines)
set_target_properties(fake_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(host_test SOURCES automatic_test.cpp call_counter_test.cpp named_backend_test.cpp routing_test.cpp
  LIBRARIES ballast_routing
  NEEDS ballast_host ballast_system fake_plugin odd_blas_int32_t)
if(BALLAST_BUILD_EXAMPLES)
  ballast_test(broken_machine_test SOURCES broken_machine_test.cpp
    NEEDS ballast_host ballast_opencl ballast_reference ballast_system dlopen_host fake_plugin)
endif()
