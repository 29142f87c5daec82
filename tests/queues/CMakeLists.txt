ballast_test(queues_test SOURCES buffers_test.cpp contexts_test.cpp late_cpu_test.cpp queues_test.cpp stream_test.cpp
  waiting_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_device NEEDS ballast_command ballast_opencl)

# It replaces operator new, and the fault layer allocates, so it is a program of its own.
ballast_test(repeated_calls_test SOURCES allocations.cpp repeated_calls_test.cpp
  LIBRARIES ballast_host ballast_test_device NEEDS ballast_opencl)

if(BALLAST_BUILD_EXAMPLES)
  foreach(example chain_on_device conjugate_gradients)
    add_test(NAME ${example}_example COMMAND ${example})
    set_tests_properties(${example}_example PROPERTIES
      ENVIRONMENT "BALLAST_BACKEND=opencl;BALLAST_STRICT=1;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache-home")
  endforeach()
endif()
