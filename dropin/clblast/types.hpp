// These are the enumerations of CLBlast's interface. Their names are part of its C++ symbols, and their values of its
// ABI.
#pragma once

#include <CL/cl.h>

#include <complex>
#include <cstddef>

namespace clblast {

// Only those that Ballast returns are listed. Any other OpenCL error keeps its own number.
enum class StatusCode {
  success = CL_SUCCESS,
  out_of_host_memory = CL_OUT_OF_HOST_MEMORY,
  invalid_value = CL_INVALID_VALUE,
  invalid_command_queue = CL_INVALID_COMMAND_QUEUE,
  invalid_matrix_a = -1022,
  invalid_matrix_b = -1021,
  invalid_matrix_c = -1020,
  invalid_vector_x = -1019,
  invalid_vector_y = -1018,
  invalid_dimension = -1017,
  invalid_leading_dimension_a = -1016,
  invalid_leading_dimension_b = -1015,
  invalid_leading_dimension_c = -1014,
  invalid_increment_x = -1013,
  invalid_increment_y = -1012,
  insufficient_memory_a = -1011,
  insufficient_memory_b = -1010,
  insufficient_memory_c = -1009,
  insufficient_memory_x = -1008,
  insufficient_memory_y = -1007,
  invalid_batch_count = -2049,
  invalid_scalar = -2043,
  insufficient_memory_scalar = -2042,
  unknown_error = -2040,
};

// These five have the values of CBLAS, as Ballast's own do.
enum class Layout : int {};
enum class Transpose { no = 111, conjugate = 113 };
enum class Triangle : int {};
enum class Diagonal : int {};
enum class Side : int {};

enum class KernelMode { cross_correlation = 151, convolution = 152 };
enum class Precision : int {};

using std::size_t;
using Half = cl_half;
using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;

}  // namespace clblast
