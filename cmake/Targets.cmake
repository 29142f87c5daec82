# How every target of the project is compiled, and where it lands.
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(BALLAST_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/ballast)

set(BALLAST_LEAST_OPTIMISATION -O0)
# BALLAST_OS names the folder of core/os for the target. Only Linux has the preloaded libraries.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(BALLAST_OS linux)
elseif(APPLE)
  set(BALLAST_OS macos)
  set(BALLAST_LEAST_OPTIMISATION -O1) # At -O0, zig adds a sanitizer that it does not link.
  set(CMAKE_SHARED_MODULE_SUFFIX .dylib)
  foreach(language C CXX)
    set(CMAKE_SHARED_MODULE_CREATE_${language}_FLAGS ${CMAKE_SHARED_LIBRARY_CREATE_${language}_FLAGS})
    # CMake asks the machine that it runs on whether macOS has run paths, which fails in a cross build.
    set(CMAKE_SHARED_LIBRARY_RUNTIME_${language}_FLAG -Wl,-rpath,)
    set(CMAKE_EXECUTABLE_RUNTIME_${language}_FLAG -Wl,-rpath,)
  endforeach()
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(BALLAST_OS windows)
  # A host may bring other versions of MinGW's own libraries, so ours need none of them.
  add_link_options(-static)
  # Each inline function that is left has a section of its own. A unity file may have more than the usual object format
  # allows, and the linker's time grows with their square.
  add_compile_options(-Wa,-mbig-obj)
  set(BALLAST_LEAST_OPTIMISATION -O1)
  # GCC would rely on the registers that its own copy of an inline function leaves alone, although the linker may keep
  # another file's copy.
  add_compile_options(-fno-ipa-ra)
  add_compile_definitions(NOMINMAX)
else()
  message(FATAL_ERROR "Ballast builds for Linux, for macOS, and for Windows with MinGW's GCC")
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast;-Wnon-virtual-dtor;-Woverloaded-virtual>"
  $<$<BOOL:${BALLAST_WERROR}>:-Werror>)
if(BALLAST_SANITIZE)
  add_compile_options(-fsanitize=${BALLAST_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BALLAST_SANITIZE})
endif()
# GCC copies and clears a struct of a few hundred bytes with `rep` instructions, which take longer to start than the C
# library takes to finish. A call passes through a dozen such structs. This tuning avoids them, and runs on any x86-64.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_options(-mtune=skylake)
endif()
# Only the reference routines gain from -O3, and they ask for it.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# Boost's destructors assert on a failed release, which would take the host down.
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120 BOOST_DISABLE_ASSERTS BOOST_DLL_USE_STD_FS)

# ballast_library(name SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
function(ballast_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Keeps a library loaded, because exit handlers and a driver's threads outlive its host's last handle to it. It exports
# what has BALLAST_EXPORT, which on Linux the version script `exports` narrows down.
function(ballast_resident_library target exports)
  if(BALLAST_OS STREQUAL linux)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
    target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:--version-script=${exports})
  else()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:ballast_stay_loaded>)
  endif()
endfunction()

# ballast_plugin(name SOURCES ... LIBRARIES ...) builds lib/ballast/lib<name>.so, which exports its entry alone.
function(ballast_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(${name} MODULE ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ballast_support ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${BALLAST_PLUGIN_DIR})
  ballast_resident_library(${name} ${PROJECT_SOURCE_DIR}/cmake/plugin.map)
endfunction()

# Makes `target` known as Ballast::name, here and in the installed package.
function(ballast_public_name target name)
  add_library(Ballast::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()
