#pragma once

#include <array>

#include "backends/opencl/proof/cases/rounds.hpp"

namespace ballast::opencl {

// `sized` with a round's scalars, as far as the operation takes them.
Call with_scalars(Call sized, const Round& round);

// A call from `resized` with the data of one round.
class CheckCase {
 public:
  CheckCase(const Call& sized, const Round& round);

  // a, b and c.
  [[nodiscard]] std::array<Operand, 3>& operands() { return operands_; }
  // The call on the operands themselves.
  [[nodiscard]] Call on_host();
  // The call on copies of the operands' bytes in these cl_mems.
  [[nodiscard]] Call on_device(const std::array<void*, 3>& buffers) const;

  // Where the operands of `actual`, padding included, differ from these.
  [[nodiscard]] std::optional<std::string> difference(const CheckCase& actual, double tolerance) const;

 private:
  Call call_;
  std::array<Operand, 3> operands_;
};

}  // namespace ballast::opencl
