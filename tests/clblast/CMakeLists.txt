# The tests are compiled against CLBlast's own headers, as users' programs are, and linked to ours.
find_path(BALLAST_CLBLAST_HEADERS clblast_c.h)
find_library(BALLAST_REAL_CLBLAST clblast)
if(BALLAST_CLBLAST_HEADERS AND BALLAST_REAL_CLBLAST)
  ballast_test(clblast_test SOURCES interface_test.cpp programs_test.cpp
    LIBRARIES ballast_clblast ballast_host ballast_test_device NEEDS ballast_command ballast_opencl)
  target_include_directories(clblast_test SYSTEM PRIVATE ${BALLAST_CLBLAST_HEADERS})
  target_compile_definitions(clblast_test PRIVATE BALLAST_REAL_CLBLAST="${BALLAST_REAL_CLBLAST}")
else()
  message(STATUS "CLBlast is absent: its interface will not be tested")
endif()
