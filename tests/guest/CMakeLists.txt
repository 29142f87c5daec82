# The hosts link nothing of Ballast's: they load it.
ballast_library(ballast_guest_door SOURCES door.cpp PUBLIC ballast_headers Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(ballast_guest_door PUBLIC ${PROJECT_SOURCE_DIR})
add_executable(plain_host plain_host.cpp)
target_link_libraries(plain_host PRIVATE ballast_guest_door)
add_executable(watched_host watched_host.cpp)
target_link_libraries(watched_host PRIVATE ballast_fault_layer ballast_guest_door OpenCL::OpenCL)
add_executable(forking_host forking_host.cpp)
target_link_libraries(forking_host PRIVATE ballast_guest_door)
set_target_properties(forking_host PROPERTIES ENABLE_EXPORTS ON)
set_target_properties(plain_host watched_host forking_host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_library(bad_disk MODULE bad_disk.c)
target_link_libraries(bad_disk PRIVATE ${CMAKE_DL_LIBS})
add_library(slow_library MODULE slow_library.c)
set_target_properties(bad_disk slow_library PROPERTIES C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(guest_test SOURCES visit.cpp guest_test.cpp cache_test.cpp starved_test.cpp
  LIBRARIES ballast_opencl_runtime
  NEEDS plain_host watched_host forking_host bad_disk slow_library ballast_opencl ballast_blas)
