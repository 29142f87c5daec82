add_executable(forking_client forking_client.c)
target_link_libraries(forking_client PRIVATE ballast_blas)
set_target_properties(forking_client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_library(four_cores MODULE four_cores.c)
set_target_properties(four_cores PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

ballast_test(tools_test SOURCES bench_test.cpp command_test.cpp conformance_test.cpp device_report_test.cpp
    trial_test.cpp tune_test.cpp
    programs_test.cpp report_journal_test.cpp reports_test.cpp
  LIBRARIES ballast_fault_layer ballast_tools ballast_reference_routines 
  NEEDS ballast_command ballast_blas fake_plugin forking_client four_cores plain_backend_1_0)
