# pip cannot install C++ libraries, so this names all that are missing at once, with the commands that bring them.
find_package(Boost 1.74 CONFIG QUIET)
find_package(CLI11 QUIET)
find_package(fmt QUIET)
find_package(nlohmann_json 3.11 QUIET)
find_package(OpenCL QUIET)

foreach(requirement
    "Boost;libboost-dev;boost-devel;libboost-devel"
    "CLI11;libcli11-dev;cli11-devel;cli11"
    "fmt;libfmt-dev;fmt-devel;fmt"
    "nlohmann_json;nlohmann-json3-dev;json-devel;nlohmann_json"
    "OpenCL;ocl-icd-opencl-dev;ocl-icd-devel opencl-headers;ocl-icd clhpp")
  list(POP_FRONT requirement name apt dnf conda)
  if(NOT ${name}_FOUND)
    string(APPEND missing " ${name}")
    string(APPEND for_apt " ${apt}")
    string(APPEND for_dnf " ${dnf}")
    string(APPEND for_conda " ${conda}")
  endif()
endforeach()

if(missing)
  message(FATAL_ERROR "Building Ballast needs these C++ libraries, which are missing or too old:${missing}\n"
    "Install them with one of these commands, and then run pip again:\n"
    "  sudo apt install${for_apt}\n"
    "  sudo dnf install${for_dnf}\n"
    "  conda install -c conda-forge${for_conda}\n")
endif()
