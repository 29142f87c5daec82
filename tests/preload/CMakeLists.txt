ballast_test(factorisations_test SOURCES factorisations_test.cpp wide_names_test.cpp
  LIBRARIES ballast_lapack ballast_blas64 ballast_host NEEDS plain_backend_1_1)
# A plugin without LAPACK routines gets every factorisation through the recursion.
add_test(NAME factorisations_test_by_halves COMMAND factorisations_test --gtest_brief=1 --gtest_filter=-WideNames*)
set_tests_properties(factorisations_test_by_halves PROPERTIES
  ENVIRONMENT TESTS_BACKEND=$<TARGET_FILE:plain_backend_1_1>)

# Programs and libraries that know nothing of Ballast.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
add_executable(loading_client loading_client.c)
target_link_libraries(loading_client PRIVATE ${CMAKE_DL_LIBS})
add_library(only_dgemm MODULE partial_blas.c)
target_compile_definitions(only_dgemm PRIVATE ROUTINE=dgemm_)
add_library(only_cblas MODULE partial_blas.c)
target_compile_definitions(only_cblas PRIVATE ROUTINE=cblas_dgemm)
add_executable(blas_inside partial_blas.c)
target_compile_definitions(blas_inside PRIVATE ROUTINE=dgemm_ AS_PROGRAM)
set_target_properties(blas_inside PROPERTIES ENABLE_EXPORTS ON)

set(libraries /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
if(EXISTS ${libraries}/lapack/liblapack.so.3)
  add_executable(lapack_client lapack_client.c)
  target_link_libraries(lapack_client PRIVATE ${libraries}/lapack/liblapack.so.3 Threads::Threads)
  # An RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH. conda's programs have one.
  target_link_options(lapack_client PRIVATE LINKER:--disable-new-dtags LINKER:-rpath,${libraries}/lapack:${libraries}/blas)
  add_dependencies(loading_client lapack_client)
endif()

ballast_test(preload_test SOURCES lapack_testers_test.cpp reach_test.cpp solver_testers_test.cpp wheels_test.cpp
  NEEDS ballast_command blas_inside loading_client only_cblas only_dgemm plain_backend_1_1)
target_compile_definitions(preload_test PRIVATE BALLAST_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
# tests/python installs into the same environment, so it must not do that meanwhile.
set_tests_properties(preload_test preload_test_long PROPERTIES FIXTURES_REQUIRED python_environment)
