ballast_library(ballast_tuning
  SOURCES reader/database.cpp reader/device_identity.cpp reader/document.cpp reader/entry.cpp reader/parameters.cpp
  PUBLIC ballast_support
  PRIVATE nlohmann_json::nlohmann_json)
ballast_embed(ballast_tuning shipped_tuning_files defaults/*.json devices/*.json)
