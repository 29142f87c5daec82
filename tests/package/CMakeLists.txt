# Each mode is described in check.sh. A sanitizer's runtime would be missing from the programs that it builds.
if(NOT BALLAST_INSTALL OR BALLAST_SANITIZE)
  ballast_skipped_test(package "a build that can be installed and has no sanitizer")
  return()
endif()
foreach(mode install deb fetch)
  add_test(NAME package_${mode} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${mode} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(package_${mode} PROPERTIES
    ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache-home SKIP_RETURN_CODE 77 RESOURCE_LOCK install_manifest)
endforeach()
set_tests_properties(package_fetch PROPERTIES LABELS long TIMEOUT 3600)
