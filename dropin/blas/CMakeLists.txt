# What the preload libraries share with libblas.so.3. They all need libballast's C API.
ballast_library(ballast_netlib SOURCES library.cpp xerbla.cpp PUBLIC ballast_support Boost::headers)

# The names are checks and a jump: -O2 doubles the time to compile them, and gains nothing.
set_source_files_properties(openblas_names.cpp symbols.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_library(ballast_blas SHARED handlers.cpp openblas_names.cpp symbols.cpp)
target_link_libraries(ballast_blas PRIVATE ballast_netlib ballast_host)
set_target_properties(ballast_blas PROPERTIES OUTPUT_NAME blas LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/blas
  RUNTIME_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/blas ARCHIVE_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/blas)
ballast_resident_library(ballast_blas ${CMAKE_CURRENT_SOURCE_DIR}/libblas.map)
if(BALLAST_OS STREQUAL linux)
  set_target_properties(ballast_blas PROPERTIES SOVERSION 3)
  # No -Bsymbolic here: a program's own xerbla_ must win.
  target_link_options(ballast_blas PRIVATE LINKER:--as-needed)
elseif(APPLE)
  # SOVERSION would add a libblas.dylib, which on a disk that ignores case would stand in for Accelerate's libBLAS.dylib.
  # The dynamic linker refuses a library that is older than the one that a program was linked to.
  set_target_properties(ballast_blas PROPERTIES OUTPUT_NAME blas.3 MACHO_COMPATIBILITY_VERSION 4 MACHO_CURRENT_VERSION 4)
endif()
