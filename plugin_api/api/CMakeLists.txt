# The C API is part of libballast.
target_sources(ballast_host PRIVATE handles.cpp routines.cpp)
# The names only fill a descriptor: -O2 doubles the time to compile them, and gains nothing.
set_source_files_properties(routines.cpp TARGET_DIRECTORY ballast_host PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
