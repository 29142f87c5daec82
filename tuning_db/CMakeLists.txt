ballast_library(ballast_tuning
  SOURCES reader/parameters.cpp
  PUBLIC ballast_support
  PRIVATE nlohmann_json::nlohmann_json)
