# Plans, families and the self-check's cases touch no device, so they link no OpenCL.
file(GLOB_RECURSE plan_sources CONFIGURE_DEPENDS families/*.cpp model/*.cpp proof/cases/*.cpp)
ballast_library(ballast_plans SOURCES ${plan_sources} PUBLIC ballast_kernels ballast_reference_routines ballast_tuning
  PRIVATE Boost::headers)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS driver/*.cpp entry/*.cpp proof/*.cpp solvers/*.cpp
  staging/*.cpp stream/*.cpp)
list(FILTER runtime_sources EXCLUDE REGEX "/(entry/plugin\\.cpp$|proof/cases/|proof/crash/helper/)")
ballast_library(ballast_opencl_runtime SOURCES ${runtime_sources}
  PUBLIC ballast_costs ballast_plans Boost::headers nlohmann_json::nlohmann_json OpenCL::OpenCL
  ${CMAKE_DL_LIBS})

ballast_plugin(ballast_opencl SOURCES entry/plugin.cpp LIBRARIES ballast_opencl_runtime)

# The plugin looks for this program beside itself.
add_executable(ballast-self-check proof/crash/helper/main.cpp)
target_link_libraries(ballast-self-check PRIVATE ballast_support ${CMAKE_DL_LIBS})
set_target_properties(ballast-self-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR})
add_dependencies(ballast_opencl ballast-self-check)
