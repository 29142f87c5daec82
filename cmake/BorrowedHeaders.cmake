# A cross build has no packages of the target system. It needs none: Boost, CLI11, fmt and nlohmann_json work as headers
# alone, so it borrows them, and OpenCL's, from the folder BALLAST_BORROWED_HEADERS.

# Only these folders are linked, because /usr/include also has the C library of the machine that builds.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(folder boost CL CLI fmt nlohmann)
  if(NOT IS_DIRECTORY ${BALLAST_BORROWED_HEADERS}/${folder})
    message(FATAL_ERROR "There is no ${BALLAST_BORROWED_HEADERS}/${folder}: install it, or set BALLAST_BORROWED_HEADERS")
  endif()
  file(CREATE_LINK ${BALLAST_BORROWED_HEADERS}/${folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()
foreach(target Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json OpenCL::OpenCL)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${borrowed})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
set(OpenCL_INCLUDE_DIR ${borrowed})
set(OpenCL_INCLUDE_DIRS ${borrowed})

# The linker needs only the names in the system's OpenCL library.
file(STRINGS ${borrowed}/CL/cl.h names REGEX "^cl[A-Z][A-Za-z0-9]*\\(")
string(REGEX MATCHALL "cl[A-Z][A-Za-z0-9]*\\(" names "${names}")
list(TRANSFORM names REPLACE "\\(" "")
if(WIN32)
  list(JOIN names "\n" names)
  file(CONFIGURE OUTPUT ${borrowed}/OpenCL.def CONTENT "LIBRARY OpenCL.dll\nEXPORTS\n${names}\n")
  set(OpenCL_LIBRARY ${borrowed}/libOpenCL.a)
  if(${borrowed}/OpenCL.def IS_NEWER_THAN ${OpenCL_LIBRARY})
    execute_process(COMMAND ${CMAKE_DLLTOOL} -d OpenCL.def -l libOpenCL.a WORKING_DIRECTORY ${borrowed}
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
elseif(APPLE)
  list(JOIN names ", _" names)
  file(CONFIGURE OUTPUT ${borrowed}/OpenCL.framework/OpenCL.tbd CONTENT "--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos, x86_64-macos ]
install-name: /System/Library/Frameworks/OpenCL.framework/Versions/A/OpenCL
exports:
  - targets: [ arm64-macos, x86_64-macos ]
    symbols: [ _${names} ]
...
")
  set(OpenCL_LIBRARY -F${borrowed} "-framework OpenCL")
else()
  find_library(OpenCL_LIBRARY NAMES OpenCL libOpenCL.so.1 REQUIRED)
endif()
target_link_libraries(OpenCL::OpenCL INTERFACE ${OpenCL_LIBRARY})
