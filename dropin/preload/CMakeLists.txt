# Libraries that stand in front of a program's own.
ballast_library(ballast_gates SOURCES blas_gate.cpp by_halves.cpp lapack_visit.cpp own_library.cpp site.cpp
  PUBLIC ballast_netlib)

function(ballast_preload name map)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${map})
  add_library(${name} SHARED ${ARGN})
  target_link_libraries(${name} PRIVATE ballast_gates)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/preload LINK_DEPENDS ${exports})
  target_link_options(${name} PRIVATE LINKER:-z,nodelete LINKER:--version-script=${exports})
endfunction()

ballast_preload(ballast_lapack preload.map lapack_names.cpp)
target_link_libraries(ballast_lapack PRIVATE ballast_host)

add_library(ballast_watcher OBJECT gates.cpp late_host.cpp watcher.cpp)
target_link_libraries(ballast_watcher PRIVATE ballast_gates)
target_compile_definitions(ballast_watcher PRIVATE BALLAST_HOST_FILE="$<TARGET_SONAME_FILE_NAME:ballast_host>")
set_source_files_properties(gates.cpp lapack_names.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>) # as for libblas.so.3

ballast_preload(ballast_blas64 preload.map $<TARGET_OBJECTS:ballast_watcher>)
# A running program loads the same gates from this library, which exports no routine that would displace its own.
ballast_preload(ballast_attach attach.map $<TARGET_OBJECTS:ballast_watcher>)
foreach(library ballast_attach ballast_blas64)
  target_link_options(${library} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
  add_dependencies(${library} ballast_host)
endforeach()

# A liblapack.so.3 that holds nothing, and needs libballast_lapack.so and then reference LAPACK. It gives the recursive
# routines to modules that ask for LAPACK by that name, where preloading would also take calls meant for a library
# with 64-bit integers. The linker records a library's soname, so a stand-in with the path for its soname is linked.
set(BALLAST_REFERENCE_LAPACK_FOLDER /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/lapack CACHE PATH
  "The folder of a liblapack.so.3 that calls libblas.so.3")
file(CONFIGURE OUTPUT empty.c CONTENT "typedef int nothing;\n")
add_library(ballast_lapack_stand_in SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
set_target_properties(ballast_lapack_stand_in PROPERTIES NO_SONAME ON LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_options(ballast_lapack_stand_in PRIVATE "LINKER:-soname,${BALLAST_REFERENCE_LAPACK_FOLDER}/liblapack.so.3")

add_library(ballast_lapack_front SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
set_target_properties(ballast_lapack_front PROPERTIES
  OUTPUT_NAME lapack SUFFIX .so.3 LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR}/lapack
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/../preload")
target_link_options(ballast_lapack_front PRIVATE LINKER:--no-as-needed)
target_link_libraries(ballast_lapack_front PRIVATE ballast_lapack $<TARGET_FILE:ballast_lapack_stand_in>)
add_dependencies(ballast_lapack_front ballast_lapack_stand_in)
