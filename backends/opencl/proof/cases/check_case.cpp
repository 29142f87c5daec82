#include "backends/opencl/proof/cases/check_case.hpp"

#include <algorithm>

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::opencl {

Call with_scalars(Call sized, const Round& round) {
  const auto rounded = [&](Scalar value) {
    return visit_type(computed_type(sized.type()), [&]<class T>(T) { return Scalar(scalar_as<T>(value)); });
  };
  // Only real factors keep a Hermitian matrix Hermitian.
  const bool hermitian = sized.c.structure == Structure::hermitian;
  if (has_alpha(sized.operation))
    sized.alpha = rounded(hermitian && sized.operation != Operation::mul2 ? round.alpha.real() : round.alpha);
  if (sized.operation == Operation::axpy && sized.a.type == Type::none) sized.alpha = 0;
  if (has_beta(sized.operation)) sized.beta = rounded(hermitian ? round.beta.real() : round.beta);
  std::ranges::transform(round.rotation, sized.rotation.begin(), [&](double entry) { return rounded(entry).real(); });
  return sized;
}

namespace {

View filled_part(View a, const Round& round) {
  if (round.fills_unit_diagonal) a.unit_diagonal = false;
  return a;
}

}  // namespace

CheckCase::CheckCase(const Call& sized, const Round& round)
    : call_(with_scalars(sized, round)),
      operands_{Operand(filled_part(call_.a, round), call_.batch_count, Role::input, round.a),
                Operand(call_.b, call_.batch_count, call_.writes_b() ? Role::output : Role::input, round.b),
                Operand(call_.c, call_.batch_count, Role::output,
                        reads_output(call_) || call_.operation == Operation::move ? round.c : Fill())} {
  if (!round.c_is_solution) return;
  const Call call = on_host();
  reference::run({.operation = Operation::trmul, .a = call.a, .c = call.c, .batch_count = call.batch_count});
}

Call CheckCase::on_host() {
  return on_buffers(call_, Memory::host,
                    {operands_[0].bytes().data(), operands_[1].bytes().data(), operands_[2].bytes().data()});
}

Call CheckCase::on_device(const std::array<void*, 3>& buffers) const {
  return on_buffers(call_, Memory::opencl, buffers);
}

std::optional<std::string> CheckCase::difference(const CheckCase& actual, double tolerance) const {
  for (std::size_t index = 0; index < operands_.size(); ++index) {
    const std::span<const std::byte> bytes = actual.operands_.at(index).bytes();
    if (bytes.empty()) continue;
    if (const auto text = operands_.at(index).difference(bytes, tolerance))
      return fmt::format("in {}, {}", "abc"[index], *text);
  }
  return std::nullopt;
}

}  // namespace ballast::opencl
