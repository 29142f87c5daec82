add_executable(blas_client blas_client.c)
target_link_libraries(blas_client PRIVATE ballast_blas ${CMAKE_DL_LIBS})
set_target_properties(blas_client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# The same program as one that names an optimised BLAS, and knows nothing of libblas.so.3.
find_library(BALLAST_OPENBLAS NAMES openblas libopenblas.so.0)
if(BALLAST_OPENBLAS)
  add_executable(openblas_client blas_client.c)
  add_dependencies(blas_client openblas_client)
  target_link_libraries(openblas_client PRIVATE ${BALLAST_OPENBLAS} ${CMAKE_DL_LIBS})
  set_target_properties(openblas_client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()

ballast_test(netlib_test SOURCES libblas_test.cpp openblas_test.cpp run_test.cpp
  LIBRARIES ballast_blas ballast_host ${CMAKE_DL_LIBS}
  NEEDS blas_client ballast_command ballast_system ballast_opencl)
target_compile_definitions(netlib_test PRIVATE BALLAST_SYSTEM_LIBRARY_DIR="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
