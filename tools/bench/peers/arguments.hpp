// Defines the argument lists of BLAS once for all peers. Fortran, cuBLAS and CLBlast take the arguments in the same
// order, and each peer's `spell` converts the argument types below to its own calling convention.
#pragma once

#include <complex>
#include <tuple>

#include "tools/bench/problem.hpp"

namespace ballast::tools::blas {

struct Flag {
  char letter;
  int cublas;
  int cblas;
};

struct Size {
  int value;
};

// Holds alpha or beta. Its address also works for real types, because the real part comes first.
struct Factor {
  Factor(Type type, Scalar value) : wide(value), narrow(value), is_wide(real_type(type) == Type::float64) {}
  [[nodiscard]] const void* address() const { return is_wide ? static_cast<const void*>(&wide) : &narrow; }

  alignas(16) std::complex<double> wide;  // cuBLAS reads it with an aligned load.
  std::complex<float> narrow;
  bool is_wide;
};
struct RealFactor : Factor {
  using Factor::Factor;
};

// Holds a matrix with its leading dimension, or a vector with its increment.
struct Strided {
  void* data;
  int stride;
};

struct Packed {
  void* data;
};

// Builds a problem's argument list and passes it to `peer.routine`, or to `peer.reduction` for a routine whose scalar
// result goes to the last buffer.
template <class Peer>
class Speller {
 public:
  Speller(const Problem& problem, const Buffers& buffers, const Peer& peer)
      : p_(problem), buffers_(buffers), call_(problem.call(Memory::host, buffers)), peer_(peer) {}

  [[nodiscard]] auto bind() const {
    if (p_.is_level3()) return level3();
    return p_.routine->form < Form::axpy ? level2() : level1();
  }

 private:
  static Flag trans(char letter) {
    const int code = letter == 'N' ? 0 : letter == 'T' ? 1 : 2;
    return {letter, code, 111 + code};
  }
  static Size size(Index value) { return {static_cast<int>(value)}; }
  static Strided matrix(const View& view) {
    const bool band = view.storage == Storage::band;
    const Index leading = band ? view.lower_band + view.upper_band + 1 : std::max(view.row_stride, view.col_stride);
    return {view.data, static_cast<int>(leading)};
  }

  [[nodiscard]] auto level3() const {
    const Flag side = p_.right ? Flag{'R', 1, 142} : Flag{'L', 0, 141};
    const Strided a = matrix(call_.a);
    const Strided b = matrix(call_.b);
    const Strided c = matrix(call_.c);
    switch (p_.routine->form) {
      case Form::gemm: return peer_.routine(trans(p_.trans[0]), trans(p_.trans[1]), m_, n_, k_, alpha_, a, b, beta_, c);
      case Form::symm: return peer_.routine(side, uplo_, m_, n_, alpha_, p_.right ? b : a, p_.right ? a : b, beta_, c);
      case Form::trmm: return peer_.routine(side, uplo_, trans(p_.trans[0]), non_unit, m_, n_, alpha_, a, c);
      default: break;
    }
    const Flag op = trans(p_.trans[0]);
    if (call_.operation == Operation::mul2) {
      if (hermitian_) return peer_.routine(uplo_, op, m_, k_, alpha_, a, b, real_beta_, c);
      return peer_.routine(uplo_, op, m_, k_, alpha_, a, b, beta_, c);
    }
    if (hermitian_) return peer_.routine(uplo_, op, m_, k_, real_alpha_, a, real_beta_, c);
    return peer_.routine(uplo_, op, m_, k_, alpha_, a, beta_, c);
  }

  [[nodiscard]] auto level2() const {
    const bool band = p_.routine->storage == Storage::band;
    const bool packed = p_.routine->storage == Storage::packed_columns;
    const Flag op = trans(p_.trans.empty() ? 'N' : p_.trans[0]);
    const Strided a = matrix(call_.a);
    switch (p_.routine->form) {
      case Form::gemv:
        if (band) return peer_.routine(op, m_, n_, k_, k_, alpha_, a, vector_b_, beta_, vector_c_);
        return peer_.routine(op, m_, n_, alpha_, a, vector_b_, beta_, vector_c_);
      case Form::symv:
        if (band) return peer_.routine(uplo_, m_, k_, alpha_, a, vector_b_, beta_, vector_c_);
        if (packed) return peer_.routine(uplo_, m_, alpha_, Packed{a.data}, vector_b_, beta_, vector_c_);
        return peer_.routine(uplo_, m_, alpha_, a, vector_b_, beta_, vector_c_);
      case Form::trmv:
        if (band) return peer_.routine(uplo_, op, non_unit, m_, k_, a, vector_c_);
        if (packed) return peer_.routine(uplo_, op, non_unit, m_, Packed{a.data}, vector_c_);
        return peer_.routine(uplo_, op, non_unit, m_, a, vector_c_);
      case Form::ger: return peer_.routine(m_, n_, alpha_, vector_a_, vector_b_, matrix(call_.c));
      default: return packed ? update(Packed{call_.c.data}) : update(matrix(call_.c));
    }
  }

  template <class Target>
  [[nodiscard]] auto update(Target target) const {
    if (call_.operation == Operation::mul2) return peer_.routine(uplo_, m_, alpha_, vector_a_, vector_b_, target);
    return peer_.routine(uplo_, m_, real_alpha_, vector_a_, target);
  }

  [[nodiscard]] auto level1() const {
    switch (call_.operation) {
      case Operation::axpy: return peer_.routine(m_, alpha_, vector_a_, vector_c_);
      case Operation::scal: return peer_.routine(m_, alpha_, vector_c_);
      case Operation::copy: return peer_.routine(m_, vector_a_, vector_c_);
      case Operation::swap: return peer_.routine(m_, vector_b_, vector_c_);
      case Operation::dot: return peer_.reduction(m_, vector_a_, vector_b_);
      case Operation::reduce: return peer_.reduction(m_, vector_a_);
      default:
        return peer_.routine(m_, vector_b_, vector_c_, RealFactor(p_.type, call_.rotation[0]),
                             RealFactor(p_.type, call_.rotation[1]));
    }
  }

  static constexpr Flag non_unit{'N', 0, 131};

  const Problem& p_;
  Buffers buffers_;
  Call call_;
  const Peer& peer_;
  bool hermitian_ = p_.routine->structure == Structure::hermitian;
  Flag uplo_ = p_.upper ? Flag{'U', 1, 121} : Flag{'L', 0, 122};
  Size m_ = size(p_.m);
  Size n_ = size(p_.n);
  Size k_ = size(p_.k);
  Factor alpha_{p_.type, call_.alpha};
  Factor beta_{p_.type, call_.beta};
  RealFactor real_alpha_{p_.type, call_.alpha};
  RealFactor real_beta_{p_.type, call_.beta};
  Strided vector_a_{buffers_[0], 1};
  Strided vector_b_{buffers_[1], 1};
  Strided vector_c_{buffers_[2], 1};
};

// Calls a C function whose parameters have the types of the tuples' elements.
template <class Result, class... Tuples>
Result call_flat(void* function, const Tuples&... tuples) {
  return std::apply(
      [function](auto... values) { return reinterpret_cast<Result (*)(decltype(values)...)>(function)(values...); },
      std::tuple_cat(tuples...));
}

}  // namespace ballast::tools::blas
