file(GLOB sources CONFIGURE_DEPENDS *.cpp)
ballast_library(ballast_test_support SOURCES ${sources}
  PUBLIC ballast_support GTest::gmock GTest::gtest nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
