// These functions derive properties of a LAPACK call that do not depend on the backend.
#pragma once

#include <string>
#include <string_view>

#include "ballast/lapack_call.hpp"

namespace ballast {

inline constexpr std::array lapack_operand_names{"a", "b", "u", "vt", "pivots", "tau", "values"};

enum class OperandUse : char { none = '-', read = 'r', written = 'w', both = 'b', written_if_given = 'o' };

// Says what a routine is called, and what it does with its operands.
struct RoutineFacts {
  std::string_view real_name;
  std::string_view complex_name;
  std::string_view uses;  // This has the letter of an OperandUse for each of LapackCall::operands.
  Structure structure;    // `a` has this structure.
  bool sets_info;

  [[nodiscard]] constexpr OperandUse use(std::size_t operand) const { return static_cast<OperandUse>(uses[operand]); }
  [[nodiscard]] constexpr bool writes(std::size_t operand) const {
    return use(operand) != OperandUse::none && use(operand) != OperandUse::read;
  }
};

const RoutineFacts& facts_of(LapackRoutine routine);

// Returns what this call does with an operand, which differs from the routine's facts if it is out of place.
OperandUse operand_use(const LapackCall& call, std::size_t operand);
// Returns the operand that receives what the routine writes to `operand`. It has no type if that result is dropped.
const View& destination_of(const LapackCall& call, std::size_t operand);
// Returns whether the call asks for eigenvectors or singular vectors.
bool wants_vectors(const LapackCall& call);

// Returns LAPACK's name for the call, such as "zheevd".
std::string routine_name(const LapackCall& call);
// Describes the call for a message, as in "dgetrf 64x32".
std::string summary(const LapackCall& call);
// Returns the number of operand bytes that a call reads, plus those that it writes.
double operand_bytes(const LapackCall& call);
bool uses_device_memory(const LapackCall& call);

}  // namespace ballast
