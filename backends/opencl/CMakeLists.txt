# Plans and families touch no device, so they link no OpenCL.
file(GLOB_RECURSE plan_sources CONFIGURE_DEPENDS plan/*.cpp families/*.cpp)
ballast_library(ballast_plans SOURCES ${plan_sources} PUBLIC ballast_kernels ballast_tuning)

file(GLOB runtime_sources CONFIGURE_DEPENDS *.cpp check/*.cpp control/*.cpp device/*.cpp ladder/*.cpp pipeline/*.cpp transfer/*.cpp)
list(FILTER runtime_sources EXCLUDE REGEX /plugin\\.cpp$)
ballast_library(ballast_opencl_runtime SOURCES ${runtime_sources}
  PUBLIC ballast_plans ballast_reference_routines Boost::headers nlohmann_json::nlohmann_json OpenCL::OpenCL)

ballast_plugin(ballast_opencl SOURCES plugin.cpp LIBRARIES ballast_opencl_runtime)
