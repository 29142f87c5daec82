# Each mode is described in check.sh. A sanitizer's runtime would be missing from the interpreter.
if(NOT BALLAST_INSTALL OR BALLAST_SANITIZE)
  ballast_skipped_test(python "a build that can be installed and has no sanitizer")
  return()
endif()
foreach(mode environment assemble test test_long requirements pip git_url manylinux)
  add_test(NAME python_${mode} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${mode} ${PROJECT_BINARY_DIR})
  set_tests_properties(python_${mode} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
endforeach()
set_tests_properties(python_environment PROPERTIES FIXTURES_SETUP python_environment)
set_tests_properties(python_assemble PROPERTIES
  FIXTURES_REQUIRED python_environment FIXTURES_SETUP python_package RESOURCE_LOCK install_manifest)
set_tests_properties(python_test python_test_long PROPERTIES FIXTURES_REQUIRED python_package)
set_tests_properties(python_test_long python_pip python_git_url python_manylinux PROPERTIES LABELS long)
