ballast_test(mpi_test SOURCES ranks_test.cpp scalapack_test.cpp NEEDS ballast_command ballast_opencl)
target_compile_definitions(mpi_test PRIVATE
  SCALAPACK_TESTERS="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/scalapack/openmpi-tests")
