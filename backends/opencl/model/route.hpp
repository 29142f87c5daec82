#pragma once

#include "ballast/call.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::opencl {

struct RoutedCall {
  tuning::Family family;
  Call call;
};

// Picks the family for a call whose output is not empty, and normalises the call as families expect. c becomes
// column-major, except in trmul and trsolve, where a row-major c stands for BLAS's right side. A call that reads no
// input becomes an axpy with alpha = 0 and no a. A size affects the result only if it is 1, if it leaves no gap
// between columns, or where may_stay_unexpanded() holds. Each family takes these calls:
//
//   map            swap, scal, axpy, rot and hadamard on vectors or matrices, copy of a vector; c may be a triangle
//   reduce         dot and reduce; a may be empty
//   matrix_vector  mul where c is one general column; a has any storage and structure
//   rank_update    mul2; mul where k is 1, or c is packed or a 1 x 1 triangle
//   block_solve    trmul and trsolve
//   gemm           mul of dense a and b that each have a unit and a positive stride, into a c with unit row stride;
//                  the same with one large symmetric or Hermitian factor, if the other side of c is short
//   pack           copy of a matrix; axpy that transposes one; move; any other mul, which it brings into gemm's form;
//                  a copy that converts; unfold and fold
//
// A composite call is taken apart before it is routed. Its own family serves only to name it in the report.
RoutedCall route(const Call& call);

// Returns whether the gemm family can read this input directly, without packing it first.
bool suits_gemm(const View& input);

// Returns whether some sizes of this routed product go to the gemm family with a symmetric or Hermitian factor.
bool may_stay_unexpanded(const Call& call);

}  // namespace ballast::opencl
