ballast_test(ladder_test LIBRARIES ballast_fault_rig
  SOURCES ladder_test.cpp kernel_mutants_test.cpp plan_mutants_test.cpp witness.cpp)
if(TARGET dlopen_host)
  add_dependencies(ladder_test dlopen_host)
  target_compile_definitions(ladder_test PRIVATE DLOPEN_HOST="$<TARGET_FILE:dlopen_host>")
endif()
# On NVIDIA's driver, a mutant that strays outside its buffers ends OpenCL for the whole process.
set_tests_properties(ladder_test_long PROPERTIES ENVIRONMENT BALLAST_DEVICE=cpu)
