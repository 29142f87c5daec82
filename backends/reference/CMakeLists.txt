ballast_library(ballast_reference_routines
  SOURCES elementwise.cpp products.cpp reductions.cpp reference.cpp widening.cpp windows.cpp
  lapack/elimination.cpp lapack/host_primitives.cpp lapack/reflectors.cpp lapack/rotations.cpp
  PUBLIC ballast_lapack_routines ballast_support)
# These routines are optimised in every build type, because each start-up self-check waits for them.
target_compile_options(ballast_reference_routines PRIVATE -O3)

ballast_plugin(ballast_reference SOURCES plugin.cpp LIBRARIES ballast_reference_routines)
