ballast_test(tuning_db_test SOURCES database_test.cpp shipped_test.cpp LIBRARIES ballast_plans)
