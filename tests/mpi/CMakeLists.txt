ballast_test(mpi_test HAS_LONG SOURCES ranks_test.cpp scalapack_test.cpp NEEDS ballast_command ballast_opencl)
