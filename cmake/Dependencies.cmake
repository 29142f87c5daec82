# The libraries that Ballast uses.
find_package(Threads REQUIRED)
if(BALLAST_BORROWED_HEADERS)
  include(${CMAKE_CURRENT_LIST_DIR}/BorrowedHeaders.cmake)
else()
  find_package(Boost 1.74 CONFIG REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  if(APPLE)
    # Apple's own headers lack the other vendors' extensions.
    find_path(OpenCL_INCLUDE_DIR CL/cl.h PATH_SUFFIXES opt/opencl-headers/include REQUIRED)
  endif()
  find_package(OpenCL REQUIRED)
endif()

if(APPLE)
  # Boost.Compute asks for <OpenCL/cl.h> there, and must get the same headers as our own code.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/apple)
  file(CREATE_LINK ${OpenCL_INCLUDE_DIR}/CL ${PROJECT_BINARY_DIR}/apple/OpenCL SYMBOLIC)
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/apple)
endif()
