ballast_test(factorisations_test SOURCES factorisations_test.cpp wide_names_test.cpp
  LIBRARIES ballast_lapack ballast_blas64 ballast_host)
ballast_test(preload_test HAS_LONG SOURCES lapack_testers_test.cpp wheels_test.cpp NEEDS ballast_command)
target_compile_definitions(preload_test PRIVATE BALLAST_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
