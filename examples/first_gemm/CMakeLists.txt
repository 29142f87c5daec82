# A project of its own that uses Ballast: an installed one, or with -DBALLAST_GIT_URL=... one that it builds itself.
cmake_minimum_required(VERSION 3.25)
project(FirstGemm LANGUAGES CXX)

if(BALLAST_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Ballast GIT_REPOSITORY ${BALLAST_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Ballast)
elseif(PROJECT_IS_TOP_LEVEL)
  find_package(Ballast 1 REQUIRED)
endif()

add_executable(first_gemm first_gemm.cpp)
target_link_libraries(first_gemm PRIVATE Ballast::ballast)
