add_subdirectory(blas)
add_subdirectory(clblast)
add_subdirectory(preload)
