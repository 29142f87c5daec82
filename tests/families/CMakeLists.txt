ballast_test(family_plans_test SOURCES plans_test.cpp random_calls.cpp LIBRARIES ballast_plans)

ballast_test(families_test
  SOURCES agreement.cpp device_runner.cpp random_calls.cpp far_offsets_test.cpp parts_test.cpp
          properties_test.cpp sweeps_test.cpp values_test.cpp
  LIBRARIES ballast_test_device
  NEEDS ballast_opencl)

find_package(rapidcheck QUIET)
if(rapidcheck_FOUND)
  target_link_libraries(families_test PRIVATE rapidcheck)
  target_compile_definitions(families_test PRIVATE BALLAST_HAS_RAPIDCHECK)
else()
  ballast_skipped_test(shrinking_properties RapidCheck)
endif()
