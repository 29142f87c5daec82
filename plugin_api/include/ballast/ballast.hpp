// This is Ballast's C++ API. It offers BLAS and LAPACK in float, double and their std::complex types, on host memory
// and on OpenCL buffers.
//
//   const ballast::Handle blas;
//   const ballast::Result result = ballast::gemm(blas, Layout::row_major, Op::none, Op::none, m, n, k,
//                                                1.0, a, k, b, n, 0.0, c, n);
//   if (!result) std::puts(result.message().c_str());
//
// A routine takes a Handle and then the arguments of CBLAS. It is a function object, like the algorithms of
// std::ranges, and the type of its output sets the precision. Each array is a host pointer, or an Array that refers to
// a cl_mem. All but the LAPACK routines also take Float16 and BFloat16, with scalars and sums in float.
#pragma once

#include "ballast/cpp/batches.hpp"
#include "ballast/cpp/buffer.hpp"
#include "ballast/cpp/extensions.hpp"
#include "ballast/cpp/handle.hpp"
#include "ballast/cpp/images.hpp"
#include "ballast/cpp/least_squares.hpp"
#include "ballast/cpp/level1.hpp"
#include "ballast/cpp/level2.hpp"
#include "ballast/cpp/level3.hpp"
#include "ballast/cpp/linear_systems.hpp"
#include "ballast/cpp/rank_updates.hpp"
#include "ballast/cpp/scalars.hpp"
#include "ballast/cpp/spectra.hpp"
