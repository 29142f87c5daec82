ballast_test(abi_test SOURCES read_call_test.cpp settings_test.cpp view_test.cpp)
