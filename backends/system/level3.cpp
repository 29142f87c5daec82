#include "backends/system/fortran.hpp"
#include "core/call_facts.hpp"

namespace ballast::system_blas {
namespace {

bool general_product(const Call& call, Fortran& blas) {
  const auto a = blas.matrix(call.a), b = blas.matrix(call.b), c = as_plain(call.c);
  if (!a || !b || !c) return false;
  blas.call(Routine::gemm, a->transpose, b->transpose, call.c.rows, call.c.cols, call.a.cols, call.alpha, a->data,
            a->leading, b->data, b->leading, call.beta, c->data, c->leading);
  return true;
}

bool mirrored_product(const Call& call, const Matrix& c, Fortran& blas) {
  const bool left = is_mirrored(call.a);
  const View& mirrored = left ? call.a : call.b;
  const View& general = left ? call.b : call.a;
  const auto a = as_mirrored(mirrored), b = as_plain(general);
  if (!is_mirrored(mirrored) || !general.dense() || !a || !b) return false;
  blas.call(is_hermitian(mirrored) ? Routine::hemm : Routine::symm, left ? 'L' : 'R', a->triangle(), call.c.rows,
            call.c.cols, call.alpha, a->data, a->leading, b->data, b->leading, call.beta, c.data, c.leading);
  return true;
}

// Calls syrk, herk, syr2k or her2k. The inputs share one flag: 'N', or 'T' for a symmetric and 'C' for a Hermitian c.
bool update_by_matrices(const Call& call, const Matrix& c, Fortran& blas) {
  const bool two_sided = call.operation == Operation::mul2;
  const bool hermitian = is_hermitian(call.c);
  if (two_sided ? hermitian && call.beta.imag() != 0 : !is_rank_update(call)) return false;
  for (const auto form : {as_plain, as_transposed}) {
    const auto a = form(call.a), b = form(two_sided ? call.b : call.a);
    if (!a || !b || a->transpose != b->transpose || a->transpose == (hermitian ? 'T' : 'C')) continue;
    const auto finish = [&](Routine routine, auto... second) {
      blas.call(routine, c.triangle(), a->transpose, call.c.rows, call.a.cols, call.alpha, a->data, a->leading,
                second..., call.beta, c.data, c.leading);
    };
    if (two_sided) {
      finish(hermitian ? Routine::her2k : Routine::syr2k, b->data, b->leading);
    } else {
      finish(hermitian ? Routine::herk : Routine::syrk);
    }
    return true;
  }
  return false;
}

// Computes one diagonal block of gemmtr by recursive halving, since few libraries have the routine itself.
void triangle_of_product(const Call& call, Range square, Fortran& blas) {
  const auto rectangle = [&](Range rows, Range cols) {
    const Range inner{0, call.a.cols};
    general_product({.a = call.a.block(rows, inner),
                     .b = call.b.block(inner, cols),
                     .c = call.c.block(rows, cols),
                     .alpha = call.alpha,
                     .beta = call.beta},
                    blas);
  };
  if (square.size() == 1) return rectangle(square, square);
  const Range first{square.begin, square.begin + square.size() / 2};
  const Range second{first.end, square.end};
  triangle_of_product(call, first, blas);
  triangle_of_product(call, second, blas);
  rectangle(call.c.upper ? first : second, call.c.upper ? second : first);
}

bool apply_triangle_to_matrix(const Call& call, Fortran& blas) {
  for (const bool left : {true, false}) {
    const auto c = as_plain(left ? call.c : call.c.transposed());
    if (!c) continue;
    const auto apply = [&](const Matrix& a, Scalar alpha) {
      blas.call(call.operation == Operation::trmul ? Routine::trmm : Routine::trsm, left ? 'L' : 'R', a.triangle(),
                a.transpose, a.diagonal(), c->stored.rows, c->stored.cols, alpha, a.data, a.leading, c->data,
                c->leading);
    };
    const View triangle = left ? call.a : call.a.transposed();
    if (const auto a = blas.matrix(triangle)) {
      apply(*a, call.alpha);
      return true;
    }
    if (const auto a = as_plain(triangle.conjugated())) {
      blas.run_conjugated(call, [&](const Call& conjugated) { apply(*a, conjugated.alpha); });
      return true;
    }
  }
  return false;
}

}  // namespace

bool level3(const Call& call, Fortran& blas) {
  if (call.a.storage != Storage::full || call.b.storage != Storage::full || call.c.packed()) return false;
  if (applies_triangle(call.operation)) return apply_triangle_to_matrix(call, blas);
  const auto c = as_plain(call.c);
  if (!c) return false;
  const bool general_inputs = call.a.dense() && call.b.dense();
  if (!general_inputs) return call.c.dense() && mirrored_product(call, *c, blas);
  if (!call.c.dense() && update_by_matrices(call, *c, blas)) return true;
  if (call.operation != Operation::mul || is_hermitian(call.c)) return false;
  Call product = call;
  product.a = blas.factor(call.a, 0);
  product.b = blas.factor(call.b, 1);
  if (call.c.dense()) return general_product(product, blas);
  if (!blas.matrix(product.a) || !blas.matrix(product.b)) return false;
  triangle_of_product(product, {0, call.c.rows}, blas);
  return true;
}

}  // namespace ballast::system_blas
