#include "backends/opencl/proof/cases/check_case.hpp"

#include <algorithm>
#include <cstring>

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
  if (sized.alpha_times && !is_complex(sized.alpha_times.type)) sized.alpha.imag(0);
  if (sized.beta_times && !is_complex(sized.beta_times.type)) sized.beta.imag(0);
  std::ranges::transform(round.rotation, sized.rotation.begin(), [&](double entry) { return rounded(entry).real(); });
  return sized;
}

namespace {

// A scalar is split into this factor, which the host passes, and a number in a buffer.
constexpr double number_factor = -2;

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
  if (call_.has_device_numbers()) {
    const Type type = computed_type(call_.type());
    numbers_.assign(4 * bytes_of(type), nan_byte);
    const auto store = [&](DeviceNumber& number, Index slot, Scalar value) {
      if (!number) return;
      number.offset = slot * bytes_of(type) / bytes_of(number.type);
      visit_type(number.type, [&]<class T>(T) {
        const T stored = scalar_as<T>(value / number_factor);
        std::memcpy(&numbers_[slot * bytes_of(type)], &stored, sizeof(stored));
      });
    };
    store(call_.alpha_times, 1, call_.alpha);
    store(call_.beta_times, 3, call_.beta);
  }
  if (!round.c_is_solution) return;
  const Call call = on_host();
  reference::run({.operation = Operation::trmul, .a = call.a, .c = call.c, .batch_count = call.batch_count});
}

Call CheckCase::on_host() {
  Call call = call_;
  call.alpha_times = call.beta_times = {};
  return on_buffers(call, Memory::host,
                    {operands_[0].bytes().data(), operands_[1].bytes().data(), operands_[2].bytes().data()});
}

Call CheckCase::on_device(const std::array<void*, 3>& buffers, void* numbers) const {
  Call call = on_buffers(call_, Memory::opencl, buffers);
  for (const auto& [number, scalar] : {std::pair(&call.alpha_times, &call.alpha), {&call.beta_times, &call.beta}}) {
    if (!*number) continue;
    number->buffer = numbers;
    *scalar = number_factor;
  }
  return call;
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
