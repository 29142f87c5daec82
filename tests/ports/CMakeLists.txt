# Most other tests need Linux's dynamic linker or Debian's programs. These are the ones for any system, which
# scripts/cross.sh runs under Wine and QEMU.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)

add_executable(os_child os_child.cpp)
target_link_libraries(os_child PRIVATE ballast_support)

# This library lacks another, which is in a folder that nothing searches.
add_library(hidden_library SHARED hidden_library.c)
set_target_properties(hidden_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY hidden LIBRARY_OUTPUT_DIRECTORY hidden)
add_library(needy_library MODULE needy_library.c)
target_link_libraries(needy_library PRIVATE hidden_library)

foreach(convention gfortran f2c)
  add_library(${convention}_blas MODULE small_blas.c)
  target_link_libraries(${convention}_blas PRIVATE ballast_headers)
endforeach()
target_compile_definitions(f2c_blas PRIVATE AS_F2C)
target_link_libraries(hidden_library PUBLIC ballast_headers)

# A program, and a library of its own, that know nothing of Ballast. On Linux they are linked to the system's BLAS.
if(BALLAST_OS STREQUAL linux)
  find_library(BALLAST_USERS_BLAS libblas.so.3 PATH_SUFFIXES blas REQUIRED)
else()
  set(BALLAST_USERS_BLAS ballast_blas)
endif()
add_library(users_library SHARED users_library.c)
target_link_libraries(users_library PUBLIC ballast_headers ${BALLAST_USERS_BLAS})
add_executable(users_program users_program.c)
target_link_libraries(users_program PRIVATE users_library)
set_target_properties(users_library PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_target_properties(needy_library users_library users_program PROPERTIES SKIP_BUILD_RPATH ON)
if(BALLAST_OS STREQUAL linux)
  target_link_options(users_program PRIVATE LINKER:-rpath,${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

add_library(plain_backend_1_0 MODULE ${PROJECT_SOURCE_DIR}/examples/backend/plain_backend.c)
target_include_directories(plain_backend_1_0 PRIVATE ../abi/v1.0)
# That release's header has an attribute which Windows ignores.
target_compile_options(plain_backend_1_0 PRIVATE -Wno-attributes)

if(CMAKE_CROSSCOMPILING AND BALLAST_OS STREQUAL linux)
  add_library(emulated_children SHARED emulated_children.c)
  target_link_libraries(emulated_children PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(emulated_children PROPERTIES C_VISIBILITY_PRESET default)
endif()

# The tests use an installed tree whose path has spaces, and letters of two, three and four bytes.
set(prefix "${PROJECT_BINARY_DIR}/tests/Prögram 文件 🙂")
add_test(NAME install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

ballast_test(ports_test
  SOURCES children_test.cpp command_test.cpp drop_in_test.cpp files_test.cpp libraries_test.cpp solvers_test.cpp
  LIBRARIES ballast_host
  NEEDS ballast_command f2c_blas gfortran_blas needy_library os_child plain_backend_1_0 users_program)
target_compile_definitions(ports_test PRIVATE "INSTALLED_PREFIX=\"${prefix}\"")
set_tests_properties(ports_test PROPERTIES FIXTURES_REQUIRED installed)

ballast_test(portable_test
  SOURCES ../abi/layout.c ../abi/same_routines.c ../abi/half_test.cpp ../abi/overlap_test.cpp ../abi/read_call_test.cpp
    ../abi/settings_test.cpp ../abi/view_test.cpp)

# files_test.cpp needs a folder that any user can change.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/everyones)
file(CHMOD ${PROJECT_BINARY_DIR}/tests/everyones PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_WRITE
  GROUP_EXECUTE WORLD_READ WORLD_WRITE WORLD_EXECUTE)
