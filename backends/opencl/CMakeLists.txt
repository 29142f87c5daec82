# Plans, families and the self-check's cases touch no device, so they link no OpenCL.
file(GLOB_RECURSE plan_sources CONFIGURE_DEPENDS cases/*.cpp families/*.cpp plan/*.cpp)
ballast_library(ballast_plans SOURCES ${plan_sources} PUBLIC ballast_kernels ballast_reference_routines ballast_tuning
  PRIVATE Boost::headers)

file(GLOB runtime_sources CONFIGURE_DEPENDS *.cpp check/*.cpp control/*.cpp crash/*.cpp
  device/*.cpp engine/*.cpp ladder/*.cpp pipeline/*.cpp transfer/*.cpp verify/*.cpp)
list(FILTER runtime_sources EXCLUDE REGEX /plugin\\.cpp$)
ballast_library(ballast_opencl_runtime SOURCES ${runtime_sources}
  PUBLIC ballast_costs ballast_plans Boost::headers nlohmann_json::nlohmann_json OpenCL::OpenCL
  ${CMAKE_DL_LIBS})

ballast_plugin(ballast_opencl SOURCES plugin.cpp LIBRARIES ballast_opencl_runtime)

# The plugin looks for this program beside itself.
add_executable(ballast-self-check crash/helper/main.cpp)
target_link_libraries(ballast-self-check PRIVATE ballast_support ${CMAKE_DL_LIBS})
set_target_properties(ballast-self-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR})
add_dependencies(ballast_opencl ballast-self-check)
