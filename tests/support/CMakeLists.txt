file(GLOB sources CONFIGURE_DEPENDS *.cpp)
ballast_library(ballast_test_support SOURCES ${sources}
  PUBLIC ballast_support GTest::gmock GTest::gtest nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # some programs bring their own
