# The C API is part of libballast.
target_sources(ballast_host PRIVATE handles.cpp routines.cpp)
