add_library(ballast_blas SHARED library.cpp symbols.cpp xerbla.cpp)
target_include_directories(ballast_blas PRIVATE ${PROJECT_SOURCE_DIR}/plugin_api)
target_link_libraries(ballast_blas PRIVATE ballast_host Boost::headers)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libblas.map)
set_target_properties(ballast_blas PROPERTIES
  OUTPUT_NAME blas SOVERSION 3 LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/blas LINK_DEPENDS ${exports})
# No -Bsymbolic here: a program's own xerbla_ must win.
target_link_options(ballast_blas PRIVATE LINKER:-z,nodelete LINKER:--version-script=${exports})
