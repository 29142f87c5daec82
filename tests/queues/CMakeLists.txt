ballast_test(queues_test SOURCES buffers_test.cpp contexts_test.cpp late_cpu_test.cpp queues_test.cpp stream_test.cpp
  waiting_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_device NEEDS ballast_command ballast_opencl)

# It replaces operator new, and the fault layer allocates, so it is a program of its own.
ballast_test(repeated_calls_test SOURCES allocations.cpp repeated_calls_test.cpp
  LIBRARIES ballast_host ballast_test_device NEEDS ballast_opencl)

if(BALLAST_BUILD_EXAMPLES)
  add_test(NAME chain_on_device_example COMMAND chain_on_device)
  set_tests_properties(chain_on_device_example PROPERTIES
    ENVIRONMENT "BALLAST_BACKEND=opencl;BALLAST_STRICT=1;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache-home")
endif()
