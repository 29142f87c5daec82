foreach(integer int32_t int64_t)
  add_library(odd_blas_${integer} MODULE odd_blas.c)
  target_compile_definitions(odd_blas_${integer} PRIVATE INTEGER=${integer})
  set_target_properties(odd_blas_${integer} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib C_VISIBILITY_PRESET default)
endforeach()

ballast_test(system_test SOURCES library_test.cpp routines_test.cpp LIBRARIES ballast_random_call
  NEEDS ballast_host ballast_reference ballast_system odd_blas_int32_t odd_blas_int64_t)
target_compile_definitions(system_test PRIVATE NETLIB_BLAS="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas/libblas.so.3")
