#include "backends/system/fortran.hpp"
#include "core/call_facts.hpp"

namespace ballast::system_blas {
namespace {

// Level 2 has Hermitian routines for complex types, but no symmetric ones.
bool has_level2_symmetry(const View& view) { return is_complex(view.type) ? is_hermitian(view) : is_mirrored(view); }

std::optional<Matrix> applied_matrix(const View& view) {
  return is_mirrored(view) ? as_mirrored(view) : as_matrix(view);
}

void multiply_vector(const Call& call, const Matrix& a, Fortran& blas) {
  const Vector x = blas.input(call.b, 0), y = as_vector(call.c);
  const View& stored = a.stored;
  const auto finish = [&](Routine routine, auto... first) {
    blas.call(routine, first..., x.data, x.increment, call.beta, y.data, y.increment);
  };
  if (stored.dense()) {
    finish(Routine::gemv, a.transpose, stored.rows, stored.cols, call.alpha, a.data, a.leading);
  } else if (stored.structure == Structure::general) {
    finish(Routine::gbmv, a.transpose, stored.rows, stored.cols, stored.lower_band, stored.upper_band, call.alpha,
           a.data, a.leading);
  } else if (stored.packed()) {
    finish(Routine::spmv, a.triangle(), stored.rows, call.alpha, a.data);
  } else if (stored.storage == Storage::band) {
    finish(Routine::sbmv, a.triangle(), stored.rows, a.band(), call.alpha, a.data, a.leading);
  } else {
    finish(Routine::symv, a.triangle(), stored.rows, call.alpha, a.data, a.leading);
  }
}

void apply_triangle_to_vector(const Call& call, const Matrix& a, Fortran& blas) {
  const Vector x = as_vector(call.c);
  const auto finish = [&](Routine multiply, Routine solve, auto... middle) {
    blas.call(call.operation == Operation::trmul ? multiply : solve, a.triangle(), a.transpose, a.diagonal(),
              call.c.rows, middle..., x.data, x.increment);
  };
  if (a.stored.packed()) {
    finish(Routine::tpmv, Routine::tpsv, a.data);
  } else if (a.stored.storage == Storage::band) {
    finish(Routine::tbmv, Routine::tbsv, a.band(), a.data, a.leading);
  } else {
    finish(Routine::trmv, Routine::trsv, a.data, a.leading);
  }
}

bool matrix_times_vector(const Call& call, Fortran& blas) {
  const bool product = call.operation == Operation::mul;
  const bool has_routine =
      product ? is_column(call.b) && (call.a.structure == Structure::general || has_level2_symmetry(call.a))
              : call.alpha == 1.0;
  if (!has_routine || !is_column(call.c)) return false;
  const auto apply = product ? multiply_vector : apply_triangle_to_vector;
  if (const auto a = applied_matrix(call.a)) {
    apply(call, *a, blas);
    return true;
  }
  // No standard flag conjugates a matrix without transposing it, so conjugate the whole equation.
  const auto a = applied_matrix(call.a.conjugated());
  if (!a) return false;
  blas.run_conjugated(call, [&](const Call& conjugated) { apply(conjugated, *a, blas); });
  return true;
}

bool update_by_vectors(const Call& call, Fortran& blas) {
  const bool two_sided = call.operation == Operation::mul2;
  const View second = two_sided ? call.b : call.b.transposed();
  const auto c = as_plain(call.c);
  if (!c || call.beta != 1.0 || !is_column(call.a) || !is_column(second)) return false;
  if (!call.c.dense() && !(has_level2_symmetry(call.c) && (two_sided || is_rank_update(call)))) return false;

  const Vector x = blas.input(call.a, 0);
  const auto finish = [&](Routine full, Routine packed, auto... vectors) {
    if (call.c.packed()) return blas.call(packed, c->triangle(), call.c.rows, call.alpha, vectors..., c->data);
    blas.call(full, c->triangle(), call.c.rows, call.alpha, vectors..., c->data, c->leading);
  };
  if (call.c.dense()) {
    const Vector y = blas.input(second, 1);
    blas.call(Routine::ger, call.c.rows, call.c.cols, call.alpha, x.data, x.increment, y.data, y.increment, c->data,
              c->leading);
  } else if (two_sided) {
    const Vector y = blas.input(second, 1);
    finish(Routine::syr2, Routine::spr2, x.data, x.increment, y.data, y.increment);
  } else {
    finish(Routine::syr, Routine::spr, x.data, x.increment);
  }
  return true;
}

// Returns whether this is a complex symmetric call of level 2, in a form that level 3 cannot express either.
bool lacks_symmetric_routine(const Call& call) {
  const auto symmetric = [](const View& view) { return is_mirrored(view) && !has_level2_symmetry(view); };
  if (call.operation == Operation::mul)
    return symmetric(call.a) && call.a.storage != Storage::full && is_column(call.c);
  return call.operation == Operation::mul2 && symmetric(call.c) && is_column(call.a) && is_column(call.b) &&
         (call.c.packed() || call.a.row_stride < 0 || call.b.row_stride < 0);
}

}  // namespace

bool level2(const Call& call, Fortran& blas) {
  if (lacks_symmetric_routine(call)) {
    blas.run_plainly(call);
    return true;
  }
  if (call.operation != Operation::mul2 && matrix_times_vector(call, blas)) return true;
  return !applies_triangle(call.operation) && update_by_vectors(call, blas);
}

}  // namespace ballast::system_blas
