#pragma once

#include <array>

#include "backends/opencl/proof/cases/rounds.hpp"

namespace ballast::opencl {

// Returns `sized` with those of the round's scalars that the operation takes.
Call with_scalars(Call sized, const Round& round);

// Holds one self-check case: a call from `resized`, filled with the data of one round.
class CheckCase {
 public:
  CheckCase(const Call& sized, const Round& round);

  // Returns a, b and c, in that order.
  [[nodiscard]] std::array<Operand, 3>& operands() { return operands_; }
  // Returns the bytes of the scalars that the call takes from a buffer, if there are any.
  [[nodiscard]] std::span<std::byte> numbers() { return numbers_; }
  // Returns the call with this object's host operands.
  [[nodiscard]] Call on_host();
  // Returns the call with operands in these cl_mem buffers, which must hold copies of those bytes.
  [[nodiscard]] Call on_device(const std::array<void*, 3>& buffers, void* numbers) const;

  // Describes the first place where the operands of `actual`, padding included, differ from these.
  [[nodiscard]] std::optional<std::string> difference(const CheckCase& actual, double tolerance) const;

 private:
  Call call_;
  std::array<Operand, 3> operands_;
  std::vector<std::byte> numbers_;
};

}  // namespace ballast::opencl
