// Calls Fortran BLAS routines in one precision. It starts in a rehearsal, a dry run that touches no operand, so that a
// call that cannot be finished is detected before any of its output is written.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "backends/system/library.hpp"
#include "backends/system/operands.hpp"
#include "ballast/call.hpp"
#include "core/call_facts.hpp"

namespace ballast::system_blas {

class Fortran {
 public:
  Fortran(const Library& library, Type type) : library_(library), type_(type) {}

  [[nodiscard]] const Library& library() const { return library_; }
  [[nodiscard]] bool rehearsing() const { return rehearsing_; }
  // Returns whether every routine so far exists and every integer fits.
  [[nodiscard]] bool possible() const { return possible_; }
  void end_rehearsal() { rehearsing_ = false; }

  // Takes Index, char, Scalar, double and pointer arguments. A real argument also serves as a Scalar's real part.
  template <class Result = void, class... Arguments>
  Result call(Routine which, Arguments... arguments) {
    void* const routine = library_.routine(which, type_);
    possible_ = possible_ && routine != nullptr;
    return invoke<Result>(routine, to_fortran(arguments)...);
  }

  // Runs on the reference what BLAS has no routine for. Such work costs no more than a pass over one operand.
  void run_plainly(const Call& call) const;
  // Returns a column as level 2 needs it. One that is conjugated or has stride 0 is copied to scratch `slot`, 0 or 1.
  Vector input(const View& column, std::size_t slot);
  Vector contiguous(const View& column, std::size_t slot);
  // Returns the view itself, or a copy in scratch `slot` if only its conjugation keeps `matrix` from accepting it.
  View factor(const View& view, std::size_t slot);
  // Works like `as_matrix`, but also uses 'R' (conjugate without transpose) if the library has that flag.
  std::optional<Matrix> matrix(const View& view);
  // Computes `call` by passing `make` the call with all operands and scalars conjugated, then conjugating the result.
  template <class Make>
  void run_conjugated(const Call& call, Make make) const {
    Call conjugated = call;
    conjugated.a = call.a.conjugated();
    conjugated.b = call.b.conjugated();
    conjugated.alpha = std::conj(call.alpha);
    conjugated.beta = std::conj(call.beta);
    const Call conjugate_output{.operation = Operation::copy, .a = call.c.conjugated(), .c = call.c};
    if (reads_output(call)) run_plainly(conjugate_output);
    make(conjugated);
    run_plainly(conjugate_output);
  }

 private:
  union Number {
    std::array<float, 2> narrow;
    std::array<double, 2> wide;
  };

  union Integer {
    std::int32_t narrow;
    std::int64_t wide;
  };

  View copied(const View& view, std::size_t slot);

  Integer to_fortran(Index value) {
    if (library_.has_wide_integers()) return {.wide = value};
    possible_ = possible_ && std::in_range<std::int32_t>(value);
    return {.narrow = static_cast<std::int32_t>(value)};
  }
  Number to_fortran(Scalar value);
  Number to_fortran(double value) { return to_fortran(Scalar(value)); }
  static char to_fortran(char value) { return value; }
  static void* to_fortran(void* value) { return value; }

  // The arguments are converted even in a rehearsal, to learn whether the integers fit.
  template <class Result, class... Values>
  Result invoke(void* routine, Values... values) const {
    return rehearsing_ ? Result() : call_fortran<Result>(routine, values...);
  }

  const Library& library_;
  Type type_;
  bool rehearsing_ = true;
  bool possible_ = true;
  std::optional<bool> has_conjugate_letter_;
  std::array<std::vector<std::byte>, 2> scratch_;
};

// Each makes the BLAS calls and returns true, or makes none and returns false. The output must not be empty.
bool level1(const Call& call, Fortran& blas);
bool level2(const Call& call, Fortran& blas);
bool level3(const Call& call, Fortran& blas);

// Returns whether syrk, herk or their rank-1 forms compute this product: b is the transpose of a, or its conjugate
// transpose for a Hermitian c.
bool is_rank_update(const Call& call);

}  // namespace ballast::system_blas
