ballast_library(ballast_tuning
  SOURCES reader/database.cpp reader/device_identity.cpp reader/document.cpp reader/entry.cpp reader/parameters.cpp
    reader/text_faults.cpp
  PUBLIC ballast_support
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)
ballast_embed(ballast_tuning shipped_tuning_files defaults/*.json devices/*.json)

ballast_library(ballast_costs SOURCES costs/costs.cpp costs/costs_file.cpp costs/estimates.cpp costs/solver_costs.cpp
  PUBLIC ballast_support PRIVATE ballast_tuning nlohmann_json::nlohmann_json)
