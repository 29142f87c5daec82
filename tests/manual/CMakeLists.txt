find_program(BALLAST_MANUAL_PYTHON python3)
if(BALLAST_MANUAL_PYTHON)
  add_test(NAME manual_links
    COMMAND ${BALLAST_MANUAL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py ${PROJECT_SOURCE_DIR})
else()
  ballast_skipped_test(manual_links python3)
endif()
