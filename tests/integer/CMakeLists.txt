ballast_test(integer_test
  SOURCES accuracy_test.cpp choice_test.cpp doubles_test.cpp kernels_test.cpp matrices.cpp
  LIBRARIES ballast_gemm_rig ballast_tools NEEDS ballast_command ballast_opencl first_gemm)
# The exact products would take longer than those that they judge.
set_source_files_properties(matrices.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=off" SKIP_UNITY_BUILD_INCLUSION ON
  SKIP_PRECOMPILE_HEADERS ON)
