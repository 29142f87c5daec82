add_library(ballast_headers INTERFACE)
target_include_directories(ballast_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(ballast_headers INTERFACE cxx_std_20)
