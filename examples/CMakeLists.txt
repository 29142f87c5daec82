add_executable(dlopen_host dlopen_host.c)
target_link_libraries(dlopen_host PRIVATE ballast_headers ${CMAKE_DL_LIBS})

add_executable(chain_on_device chain_on_device.cpp)
target_link_libraries(chain_on_device PRIVATE ballast_host Boost::headers OpenCL::OpenCL)
