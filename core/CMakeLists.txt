# It is linked statically into the host and into every backend, so that each stands alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ballast_library(ballast_support SOURCES ${sources}
  PUBLIC ballast_headers fmt::fmt Threads::Threads ${CMAKE_DL_LIBS}
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)
target_include_directories(ballast_support PUBLIC ${PROJECT_SOURCE_DIR})
# A preloaded library takes some of these, and must not bring fmt into every process with the rest. host_process.cpp
# registers a fork handler, which only the OpenCL plugin needs.
set_source_files_properties(error.cpp thread_pool.cpp os/host_process.cpp os/library.cpp os/loaded_object.cpp
  os/process.cpp os/threads.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
