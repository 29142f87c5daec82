# Plans and families touch no device, so they link no OpenCL.
file(GLOB_RECURSE plan_sources CONFIGURE_DEPENDS plan/*.cpp families/*.cpp)
ballast_library(ballast_plans SOURCES ${plan_sources} PUBLIC ballast_kernels ballast_tuning)
