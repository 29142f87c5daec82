# What the preload libraries share with libblas.so.3. They all need libballast's C API.
ballast_library(ballast_netlib SOURCES library.cpp xerbla.cpp PUBLIC ballast_support Boost::headers)

# The names are checks and a jump: -O2 doubles the time to compile them, and gains nothing.
set_source_files_properties(openblas_names.cpp symbols.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_library(ballast_blas SHARED handlers.cpp openblas_names.cpp symbols.cpp)
target_link_libraries(ballast_blas PRIVATE ballast_netlib ballast_host)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libblas.map)
set_target_properties(ballast_blas PROPERTIES
  OUTPUT_NAME blas SOVERSION 3 LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/blas LINK_DEPENDS ${exports})
# No -Bsymbolic here: a program's own xerbla_ must win.
target_link_options(ballast_blas PRIVATE LINKER:--as-needed LINKER:-z,nodelete LINKER:--version-script=${exports})
