add_executable(probe probe.c)
target_link_libraries(probe PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_target_properties(probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

if(is_port)
  set(runner run_as_child.cpp)
else()
  set(runner run_through_env.cpp)
  set(skip_test skip_test.cpp)
endif()
ballast_library(ballast_test_support SOURCES files.cpp main.cpp opened_plugin.cpp process.cpp ${runner} skip.cpp
  PUBLIC ballast_support Boost::headers GTest::gmock GTest::gtest nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
add_dependencies(ballast_test_support probe)
# Some programs that link this library have a main function of their own.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The rules that the repository sets for itself.
ballast_test(rules_test SOURCES layout_test.cpp ${skip_test})
# Every other test program reuses these, which take most of a test's time to compile.
target_precompile_headers(rules_test PRIVATE
  <boost/compute/command_queue.hpp> <boost/compute/platform.hpp> <complex> <filesystem> <fmt/ranges.h> <future>
  <gmock/gmock.h> <nlohmann/json.hpp> <random> <thread>)
