#include "core/lapack_facts.hpp"

#include "core/types.hpp"
#include "core/view_facts.hpp"

namespace ballast {
namespace {

// Out of place, u and vt stand in for a and b, which come this many slots before them.
constexpr std::size_t twin_distance = 2;

bool is_diverted(const LapackCall& call, std::size_t operand) {
  return call.out_of_place && facts_of(call.routine).use(operand) == OperandUse::both;
}

}  // namespace

const RoutineFacts& facts_of(LapackRoutine routine) {
  using enum Structure;
  // The uses are those of a, b, u, vt, pivots, tau and values.
  static constexpr auto table = std::to_array<RoutineFacts>({
      {"getrf", "getrf", "b---w--", general, true},     {"getrs", "getrs", "rb--r--", general, false},
      {"gesv", "gesv", "bb--w--", general, true},       {"getri", "getri", "b---r--", general, true},
      {"gecon", "gecon", "r-----w", general, false},    {"potrf", "potrf", "b------", hermitian, true},
      {"potrs", "potrs", "rb-----", triangular, false}, {"posv", "posv", "bb-----", hermitian, true},
      {"potri", "potri", "b------", triangular, true},  {"pocon", "pocon", "r-----w", triangular, false},
      {"trtrs", "trtrs", "rb-----", triangular, true},  {"trtri", "trtri", "b------", triangular, true},
      {"geqrf", "geqrf", "b----w-", general, false},    {"orgqr", "ungqr", "b----r-", general, false},
      {"ormqr", "unmqr", "rb---r-", general, false},    {"gels", "gels", "bb-----", general, true},
      {"gelsd", "gelsd", "rb----w", general, true},     {"syev", "heev", "r-o---w", hermitian, true},
      {"syevd", "heevd", "r-o---w", hermitian, true},   {"syevr", "heevr", "r-o---w", hermitian, true},
      {"sygv", "hegv", "rbo---w", hermitian, true},     {"sygvd", "hegvd", "rbo---w", hermitian, true},
      {"gesvd", "gesvd", "r-oo--w", general, true},     {"gesdd", "gesdd", "r-oo--w", general, true},
  });
  return table.at(static_cast<std::size_t>(routine) - 1);
}

OperandUse operand_use(const LapackCall& call, std::size_t operand) {
  if (is_diverted(call, operand)) return OperandUse::read;
  if (operand >= twin_distance && is_diverted(call, operand - twin_distance)) return OperandUse::written_if_given;
  return facts_of(call.routine).use(operand);
}

const View& destination_of(const LapackCall& call, std::size_t operand) {
  return *call.operands()[is_diverted(call, operand) ? operand + twin_distance : operand];
}

bool wants_vectors(const LapackCall& call) {
  return (call.routine >= LapackRoutine::syev && call.u.type != Type::none) ||
         (call.routine >= LapackRoutine::gesvd && call.vt.type != Type::none);
}

std::string routine_name(const LapackCall& call) {
  const RoutineFacts& facts = facts_of(call.routine);
  return std::string(precision_name(call.type()))
      .append(is_complex(call.type()) ? facts.complex_name : facts.real_name);
}

std::string summary(const LapackCall& call) {
  return fmt::format("{} {}x{}", routine_name(call), call.a.rows, call.a.cols);
}

double operand_bytes(const LapackCall& call) {
  double bytes = 0;
  for (std::size_t slot = 0; const View* operand : call.operands()) {
    const int passes = operand_use(call, slot++) == OperandUse::both ? 2 : 1;
    bytes += passes * static_cast<double>(stored_elements(*operand)) * static_cast<double>(bytes_of(operand->type));
  }
  return bytes;
}

bool uses_device_memory(const LapackCall& call) {
  return std::ranges::any_of(call.operands(), [](const View* operand) { return operand->memory != Memory::host; });
}

}  // namespace ballast
