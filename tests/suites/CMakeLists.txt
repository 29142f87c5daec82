ballast_test(values_test SOURCES division_test.cpp long_sums_test.cpp values_test.cpp
  LIBRARIES ballast_host NEEDS ballast_opencl)

ballast_test(suites_test SOURCES blas_testers_test.cpp lapack_testers_test.cpp on_ballast.cpp python_test.cpp
  NEEDS ballast_command ballast_blas ballast_opencl ballast_system)
target_compile_definitions(suites_test PRIVATE BALLAST_SYSTEM_LIBRARY_DIR="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
