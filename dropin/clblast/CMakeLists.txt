add_library(ballast_clblast SHARED batches.cpp extensions.cpp level1.cpp level2.cpp level3.cpp operands.cpp parameters.cpp
  rank_updates.cpp request.cpp rotations.cpp)
target_link_libraries(ballast_clblast PRIVATE ballast_host ballast_support Boost::headers OpenCL::OpenCL)
# The names only fill a descriptor: -O2 doubles the time to compile them, and gains nothing.
target_compile_options(ballast_clblast PRIVATE $<$<CONFIG:Release>:-O1>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libclblast.map)
set_target_properties(ballast_clblast PROPERTIES OUTPUT_NAME clblast SOVERSION 1 INSTALL_RPATH "$ORIGIN/../.."
  LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/clblast LINK_DEPENDS ${exports})
# Bsymbolic: the real library may be loaded too, for its tuners, and has the same names.
target_link_options(ballast_clblast PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic LINKER:--version-script=${exports})
