find_program(BALLAST_MANUAL_PYTHON python3)
if(BALLAST_MANUAL_PYTHON)
  add_test(NAME manual_links
    COMMAND ${BALLAST_MANUAL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py ${PROJECT_SOURCE_DIR})
  add_test(NAME manual_tutorial
    COMMAND ${BALLAST_MANUAL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/run_tutorial.py ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(manual_tutorial PROPERTIES
    ENVIRONMENT "BALLAST_STRICT=1;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache-home")
else()
  ballast_skipped_test(manual_links python3)
endif()
