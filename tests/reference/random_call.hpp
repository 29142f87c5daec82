#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

inline constexpr std::array all_operations{Operation::copy, Operation::swap,  Operation::scal,    Operation::axpy,
                                           Operation::rot,  Operation::dot,   Operation::reduce,  Operation::mul,
                                           Operation::mul2, Operation::trmul, Operation::trsolve, Operation::hadamard,
                                           Operation::move};

// A valid call of any form on small integers, with NaN wherever it must not read. A seed always gives the same one.
// Unlike the calls of tests/families, it owes nothing to the product's code for layouts, so it can test the reference.
class RandomCall {
 public:
  RandomCall(Operation operation, unsigned seed);
  RandomCall(const RandomCall&) = delete;
  RandomCall& operator=(const RandomCall&) = delete;

  [[nodiscard]] const Call& call() const { return call_; }
  // The first place where the memory of the two differs, padding included; empty if there is none.
  [[nodiscard]] std::string difference_from(const RandomCall& expected) const;

 private:
  Index number(Index least, Index most);
  bool coin() { return number(0, 1) == 1; }
  Scalar scalar();
  View shaped(Index rows, Index cols, bool may_have_structure, bool is_input);
  void lay_out(View& view, bool may_repeat);
  void choose_operands();
  void fill(View& view, std::vector<Scalar>& memory, bool is_read);

  std::mt19937 random_;
  Type type_;
  Call call_;
  std::array<std::vector<Scalar>, 3> memory_;
};

}  // namespace ballast::test
