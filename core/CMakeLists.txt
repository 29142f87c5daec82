# Linked statically into the host and every backend, so that each stands alone.
ballast_library(ballast_support
  SOURCES backend.cpp call_facts.cpp error.cpp layout.cpp log.cpp note.cpp read_batch.cpp read_call.cpp report.cpp settings.cpp
    cpu_quota.cpp headroom.cpp replace_file.cpp report_journal.cpp text.cpp threads.cpp view_facts.cpp work.cpp
  PUBLIC ballast_headers fmt::fmt Threads::Threads
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)
target_include_directories(ballast_support PUBLIC ${PROJECT_SOURCE_DIR})
# A preload library takes these alone, and must not bring fmt into every process with the rest.
set_source_files_properties(error.cpp threads.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
