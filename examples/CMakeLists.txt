add_executable(dlopen_host dlopen_host.c)
target_link_libraries(dlopen_host PRIVATE ballast_headers ${CMAKE_DL_LIBS})
