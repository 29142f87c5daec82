find_package(GTest REQUIRED)

# ballast_test(name SOURCES ... [LIBRARIES ...] [NEEDS targets...] [LABELS ...])
# One ctest entry for each GoogleTest program, so that its cases share the kernels that it has built.
# Cases whose suite name starts with "Long" form a second entry with the label `long`, when HAS_LONG is given.
function(ballast_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HAS_LONG" "" "SOURCES;LIBRARIES;NEEDS;LABELS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} ballast_test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(arg_NEEDS)
    add_dependencies(${name} ${arg_NEEDS})
  endif()
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 --gtest_filter=-Long*:*/Long*)
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 900)
  if(arg_HAS_LONG)
    add_test(NAME ${name}_long COMMAND ${name} --gtest_brief=1 --gtest_filter=Long*:*/Long*)
    set_tests_properties(${name}_long PROPERTIES LABELS long TIMEOUT 7200)
  endif()
endfunction()

# Test code is not worth the optimiser's time; what it measures or calls is in the libraries.
add_compile_options(-O0)
add_compile_definitions(BALLAST_BUILD_DIR="${PROJECT_BINARY_DIR}" BALLAST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(support)
add_subdirectory(abi)
add_subdirectory(fault_layer)
add_subdirectory(pipeline)
add_subdirectory(reference)
add_subdirectory(system)
add_subdirectory(host)
add_subdirectory(families)
add_subdirectory(verify)
