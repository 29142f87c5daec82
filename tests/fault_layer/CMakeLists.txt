# Name it first among a test's libraries, so that its cl* functions are found before the ICD loader's.
add_library(ballast_fault_layer SHARED commands.cpp damage.cpp device.cpp launches.cpp objects.cpp programs.cpp rules.cpp
  specification.cpp)
target_include_directories(ballast_fault_layer PUBLIC ${PROJECT_SOURCE_DIR} ${OpenCL_INCLUDE_DIRS})
target_link_libraries(ballast_fault_layer PRIVATE Boost::headers nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_target_properties(ballast_fault_layer PROPERTIES
  CXX_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(fault_layer_test SOURCES fault_layer_test.cpp LIBRARIES ballast_fault_layer ballast_test_device)
