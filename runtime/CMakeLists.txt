ballast_library(ballast_routing SOURCES cost_store.cpp machine.cpp measure.cpp routing.cpp routing_prices.cpp
  PUBLIC ballast_costs PRIVATE nlohmann_json::nlohmann_json)

add_library(ballast_host SHARED api/device.cpp api/handles.cpp api/prepare.cpp api/routines.cpp blas_headroom.cpp dispatcher.cpp
  dispatcher_device.cpp dispatcher_lapack.cpp dispatcher_machine.cpp dispatcher_setup.cpp ledger.cpp plugin.cpp)
target_link_libraries(ballast_host
  PUBLIC ballast_headers
  PRIVATE ballast_reference_routines ballast_routing ballast_support Boost::headers ${CMAKE_DL_LIBS})
# The names only fill a descriptor: -O2 doubles the time to compile them, and gains nothing.
set_source_files_properties(api/routines.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
set_target_properties(ballast_host PROPERTIES
  OUTPUT_NAME ballast VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
ballast_resident_library(ballast_host ${CMAKE_CURRENT_SOURCE_DIR}/libballast.map)
if(BALLAST_OS STREQUAL linux)
  # A plugin that the host has linked exports the same entry.
  target_link_options(ballast_host PRIVATE LINKER:-Bsymbolic)
endif()
