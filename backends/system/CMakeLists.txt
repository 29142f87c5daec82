ballast_plugin(ballast_system
  SOURCES fortran.cpp lapack.cpp level1.cpp level2.cpp level3.cpp library.cpp operands.cpp plugin.cpp profile.cpp
  LIBRARIES ballast_reference_routines ${CMAKE_DL_LIBS})
