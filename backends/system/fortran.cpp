#include "backends/system/fortran.hpp"

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::system_blas {

Fortran::Number Fortran::to_fortran(Scalar value) {
  if (needs_float64(type_)) return {.wide = {value.real(), value.imag()}};
  return {.narrow = {static_cast<float>(value.real()), static_cast<float>(value.imag())}};
}

void Fortran::run_plainly(const Call& call) const {
  if (!rehearsing_) reference::run(call);
}

Vector Fortran::input(const View& column, std::size_t slot) {
  const Vector vector = as_vector(column);
  return column.conjugate || vector.increment == 0 ? contiguous(column, slot) : vector;
}

Vector Fortran::contiguous(const View& column, std::size_t slot) { return {copied(column, slot).data, 1}; }

View Fortran::factor(const View& view, std::size_t slot) {
  return !matrix(view) && as_plain(view.conjugated()) ? copied(view, slot) : view;
}

std::optional<Matrix> Fortran::matrix(const View& view) {
  if (const auto standard = as_matrix(view)) return standard;
  auto stored = as_plain(view.conjugated());
  if (!stored) return std::nullopt;
  // The flag 'R' is an OpenBLAS extension, and only OpenBLAS has the routine zaxpyc.
  if (!has_conjugate_letter_) {
    has_conjugate_letter_ = library_.find(library_.has_wide_integers() ? "zaxpyc_64_" : "zaxpyc_") != nullptr;
  }
  stored->transpose = 'R';
  return *has_conjugate_letter_ ? stored : std::nullopt;
}

View Fortran::copied(const View& view, std::size_t slot) {
  std::vector<std::byte>& scratch = scratch_.at(slot);
  scratch.resize(view.rows * view.cols * bytes_of(type_));
  const View copy = dense_view(type_, Memory::host, scratch.data(), view.rows, view.cols, view.rows);
  run_plainly({.operation = Operation::copy, .a = view, .c = copy});
  return copy;
}

bool is_rank_update(const Call& call) {
  if (is_hermitian(call.c) && (call.alpha.imag() != 0 || call.beta.imag() != 0)) return false;
  return call.b == primed(call.a, call.c);
}

}  // namespace ballast::system_blas
