file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ballast_library(ballast_lapack_routines SOURCES ${sources} PUBLIC ballast_support)
