# The installed tree has the layout of the build tree, and every path within it is relative.
include(CMakePackageConfigHelpers)

set_target_properties(ballast_command PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
set_target_properties(ballast_blas ballast_lapack PROPERTIES INSTALL_RPATH "$ORIGIN/../..")

install(TARGETS ballast_command DESTINATION bin)
install(TARGETS ballast_headers ballast_host EXPORT Ballast DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS ballast_opencl ballast_reference ballast_system ballast-self-check DESTINATION lib/ballast)
install(TARGETS ballast_blas EXPORT Ballast DESTINATION lib/ballast/blas)
install(TARGETS ballast_lapack_front DESTINATION lib/ballast/lapack)
install(TARGETS ballast_attach ballast_blas64 ballast_lapack DESTINATION lib/ballast/preload)
install(DIRECTORY plugin_api/include/ DESTINATION include)
install(FILES tuning_db/schema.json DESTINATION share/ballast)
install(FILES README.md LICENSE DESTINATION share/doc/ballast)
install(DIRECTORY docs examples DESTINATION share/doc/ballast USE_SOURCE_PERMISSIONS)

install(EXPORT Ballast NAMESPACE Ballast:: FILE BallastConfig.cmake DESTINATION lib/cmake/Ballast)
write_basic_package_version_file(BallastConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/BallastConfigVersion.cmake DESTINATION lib/cmake/Ballast)

configure_file(cmake/ballast.pc.in ballast.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ballast.pc DESTINATION lib/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME ballast)
  set(CPACK_PACKAGE_CONTACT "The Ballast developers")
  set(CPACK_PACKAGE_DESCRIPTION "Libraries, headers, a drop-in libblas.so.3 and the ballast command.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Our liblapack.so.3 names reference LAPACK by its whole path.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS /.)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, libopenblas0")
  include(CPack)
endif()
