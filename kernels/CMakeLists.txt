ballast_library(ballast_kernels PUBLIC ballast_support)
ballast_embed(ballast_kernels kernel_files *.cl)
