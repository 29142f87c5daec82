add_library(fake_plugin MODULE fake_plugin.cpp)
target_link_libraries(fake_plugin PRIVATE ballast_reference_routines)
add_library(mock_devices MODULE mock_devices.cpp)
target_include_directories(mock_devices SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(mock_devices PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_target_properties(mock_devices PROPERTIES CXX_VISIBILITY_PRESET default)
set_target_properties(fake_plugin mock_devices PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(host_test
  SOURCES automatic_test.cpp call_counter_test.cpp costs_test.cpp named_backend_test.cpp routing_test.cpp threads_test.cpp
  LIBRARIES ballast_routing
  NEEDS ballast_host ballast_system fake_plugin odd_blas_int32_t)
target_compile_definitions(host_test PRIVATE NETLIB_BLAS="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas/libblas.so.3")
if(BALLAST_BUILD_EXAMPLES)
  ballast_test(broken_machine_test SOURCES broken_machine_test.cpp device_choice_test.cpp strict_settings_test.cpp
    LIBRARIES ballast_costs
    NEEDS ballast_command ballast_opencl ballast_reference ballast_system blas_client dlopen_host fake_plugin mock_devices)
endif()
