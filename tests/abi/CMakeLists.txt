# A plugin and two hosts, built against the headers as they were at ABI 1.0. Those copies never change.
add_library(plain_backend_1_0 MODULE ${PROJECT_SOURCE_DIR}/examples/backend/plain_backend.c)
add_executable(dlopen_host_1_0 ${PROJECT_SOURCE_DIR}/examples/dlopen_host.c)
target_link_libraries(dlopen_host_1_0 PRIVATE ${CMAKE_DL_LIBS})
add_executable(linked_host_1_0 linked_host.c)
target_link_libraries(linked_host_1_0 PRIVATE ballast_host)
foreach(target plain_backend_1_0 dlopen_host_1_0 linked_host_1_0)
  target_include_directories(${target} BEFORE PRIVATE v1.0)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
endforeach()

# The same assertions hold for the frozen headers and for today's.
add_library(layout_1_0 OBJECT layout.c)
target_include_directories(layout_1_0 PRIVATE v1.0)

ballast_test(abi_test
  SOURCES layout.c compatibility_test.cpp half_test.cpp overlap_test.cpp read_call_test.cpp settings_test.cpp view_test.cpp
  NEEDS layout_1_0 plain_backend_1_0 dlopen_host_1_0 linked_host_1_0 ballast_command)
