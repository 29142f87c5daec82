# It is linked statically into the host and into every backend, so that each stands alone.
file(GLOB sources CONFIGURE_DEPENDS *.cpp os/*.cpp os/${BALLAST_OS}/*.cpp)
if(UNIX)
  file(GLOB posix_sources CONFIGURE_DEPENDS os/posix/*.cpp)
  list(APPEND sources ${posix_sources})
endif()
list(FILTER sources EXCLUDE REGEX "/stay_loaded\\.cpp$")
ballast_library(ballast_support SOURCES ${sources}
  PUBLIC ballast_headers fmt::fmt Threads::Threads ${CMAKE_DL_LIBS}
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)
target_include_directories(ballast_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(ballast_support PRIVATE BALLAST_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

# A preloaded library takes some of these, and must not bring fmt into every process with the rest. host_process.cpp
# registers a fork handler, which only the OpenCL plugin needs. The macros of windows.h must stay in their own files.
list(FILTER sources INCLUDE REGEX
  "(/(error|thread_pool|library|loaded_object|process|threads|posix/host_process)|/os/windows/[a-z0-9_]+)\\.cpp$")
set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT BALLAST_OS STREQUAL linux)
  add_library(ballast_stay_loaded OBJECT os/${BALLAST_OS}/stay_loaded.cpp)
endif()
if(WIN32 AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # os/windows/utf8_paths.cpp gives the reason. The C++ library is linked last, so the function is asked for early.
  target_link_options(ballast_support INTERFACE LINKER:--wrap=mbrtowc LINKER:--undefined=__wrap_mbrtowc)
endif()
