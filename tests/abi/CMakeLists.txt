# A plugin and two hosts, built against the headers of each release. Those copies never change.
foreach(minor 0 1)
  add_library(plain_backend_1_${minor} MODULE ${PROJECT_SOURCE_DIR}/examples/backend/plain_backend.c)
  add_executable(dlopen_host_1_${minor} ${PROJECT_SOURCE_DIR}/examples/dlopen_host.c)
  target_link_libraries(dlopen_host_1_${minor} PRIVATE ${CMAKE_DL_LIBS})
  add_executable(linked_host_1_${minor} linked_host.c)
  target_link_libraries(linked_host_1_${minor} PRIVATE ballast_host)
  foreach(target plain_backend_1_${minor} dlopen_host_1_${minor} linked_host_1_${minor})
    target_include_directories(${target} BEFORE PRIVATE v1.${minor})
    set_target_properties(${target} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
    list(APPEND released ${target})
  endforeach()
endforeach()

# The same assertions hold for the frozen headers and for today's.
add_library(layout_1_0 OBJECT layout.c)
target_include_directories(layout_1_0 PRIVATE v1.0)

ballast_test(abi_test
  SOURCES layout.c same_routines.c compatibility_test.cpp half_test.cpp overlap_test.cpp read_call_test.cpp
    settings_test.cpp view_test.cpp
  NEEDS layout_1_0 ${released} ballast_command)
