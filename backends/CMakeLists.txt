add_subdirectory(lapack)
add_subdirectory(reference)
add_subdirectory(opencl)
add_subdirectory(system)
