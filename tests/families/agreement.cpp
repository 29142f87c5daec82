#include "tests/families/agreement.hpp"

#include <cstring>
#include <limits>
#include <random>

#include "backends/opencl/proof/cases/operands.hpp"
#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::test {
namespace {

using opencl::Fill;
using opencl::Operand;
using opencl::Role;

// Seeded values of full precision between -1 and 1.
Fill random_values(Type type, unsigned seed) {
  return [type, random = std::minstd_rand(seed)](Index, Index) mutable {
    const auto part = [&] { return static_cast<double>(random()) / 1073741823.7 - 1; };
    return is_complex(type) ? Scalar{part(), part()} : Scalar(part());
  };
}

Fill values_of_a(const Call& call) {
  Fill values = random_values(call.type(), 11);
  if (call.operation != Operation::trsolve) return values;
  // A heavy diagonal keeps the error bound of a solve tight enough to show a lost term.
  const Index terms = call.a.storage == Storage::band ? call.a.lower_band + call.a.upper_band + 1 : call.a.rows;
  return [values, terms](Index i, Index j) {
    return i == j ? values(i, j) + 2.5 : values(i, j) / static_cast<double>(terms);
  };
}

Fill magnitudes(Fill fill, double off_diagonal_sign = 1) {
  if (!fill) return fill;
  return [fill = std::move(fill), off_diagonal_sign](Index i, Index j) {
    return Scalar(std::abs(fill(i, j)) * (i == j ? 1 : off_diagonal_sign));
  };
}

// A call that owns its operands.
struct FilledCall {
  FilledCall(const Call& form, const Fill& a, const Fill& b, const Fill& c)
      : call(form),
        operands{Operand(form.a, form.batch_count, Role::input, a),
                 Operand(form.b, form.batch_count, form.writes_b() ? Role::output : Role::input, b),
                 Operand(form.c, form.batch_count, Role::output, c)} {
    call.a = operands[0].view();
    call.b = operands[1].view();
    call.c = operands[2].view();
  }

  Call call;
  std::array<Operand, 3> operands;
};

// Leaves in the outputs the sum of the magnitudes of all that was added to make each element. Whatever the order of
// the additions, the error is at most that times their number times the unit roundoff.
void sum_magnitudes(FilledCall& magnitude, const Fill& a) {
  Call& call = magnitude.call;
  call.alpha = std::abs(call.alpha);
  call.beta = std::abs(call.beta);
  for (double& entry : call.rotation) entry = std::abs(entry);
  if (call.operation != Operation::trsolve || !reads_inputs(call)) return reference::run(call);
  // With M the comparison matrix, the sum for a solve is inverse(M) |a| inverse(M) |alpha c|.
  Operand comparison(call.a, call.batch_count, Role::input, magnitudes(a, -1));
  Call solve = call;
  solve.a = comparison.view();
  reference::run(solve);
  reference::run({.operation = Operation::trmul, .a = call.a, .c = call.c, .batch_count = call.batch_count});
  solve.alpha = 1;
  reference::run(solve);
}

// Roundings along the longest chain of operations, with room for those within complex arithmetic.
// Reductions get data whose sums are exact.
double roundings(const Call& call) {
  using enum Operation;
  if (call.reduction == Reduction::euclidean_norm) return 4;
  if (call.operation == copy || call.operation == swap || is_reduction(call.operation)) return 0;
  Index terms = call.a.cols * (call.operation == mul2 ? 2 : 1);
  if (is_elementwise(call.operation)) terms = updates_in_order(call) ? 3 * call.c.rows : 0;
  return static_cast<double>(terms + 8) * (is_complex(call.type()) ? 2 : 1);
}

// Makes each element of `actual` that is near enough equal to the expected one. Says which is not.
template <class T>
std::string forgive_rounding(const View& actual, const View& expected, const View& magnitude, double roundings,
                             double stores) {
  for (Index j = 0; j < actual.cols; ++j) {
    const Range rows = actual.stored_rows(j);
    for (Index i = rows.begin; i < rows.end; ++i) {
      const auto at = [&](const View& view) -> T& { return static_cast<T*>(view.data)[view.position(i, j)]; };
      const Scalar got(widened(at(actual))), wanted(widened(at(expected)));
      // Epsilon is two unit roundoffs: one for each side.
      using Limits = std::numeric_limits<Real<T>>;
      const double size = std::abs(widened(at(magnitude)));
      const double stored = is_half(actual.type) ? stores * epsilon_of(actual.type) * std::max(size, 0x1p-14) : 0;
      const double bound = roundings * (Limits::epsilon() * size + Limits::min()) + stored;
      if (got != wanted && !(std::abs(got - wanted) <= bound)) {
        return fmt::format("element ({}, {}) is {}{:+}i, not within {} of {}{:+}i", i, j, got.real(), got.imag(), bound,
                           wanted.real(), wanted.imag());
      }
      at(actual) = at(expected);
    }
  }
  return "";
}

// Quarters sum exactly in any order, where the bound for a long sum would hide a lost term; and they tie often.
Fill coarse(Fill fill) {
  return [fill = std::move(fill)](Index i, Index j) {
    const Scalar value = fill(i, j) * 4.0;
    return Scalar(std::round(value.real()), std::round(value.imag())) / 4.0;
  };
}

}  // namespace

std::string disagreement(DeviceRunner& runner, const Call& call, Memory memory) {
  const bool reduces = is_reduction(call.operation);
  const auto values = [&](bool read, const Fill& fill) { return !read ? Fill() : reduces ? coarse(fill) : fill; };
  const Fill a = values(reads_inputs(call), values_of_a(call));
  const Fill b = values(reads_inputs(call) || call.writes_b(), random_values(call.type(), 22));
  const Fill c = values(reads_output(call), random_values(call.type(), 33));
  // Each operand draws from its own copy of a fill, so that all see the same values.
  FilledCall actual(call, Fill(a), Fill(b), Fill(c)), expected(call, Fill(a), Fill(b), Fill(c));
  FilledCall magnitude(call, magnitudes(a), magnitudes(b), magnitudes(c));

  runner.run(actual.call, {actual.operands[0].bytes(), actual.operands[1].bytes(), actual.operands[2].bytes()}, memory);
  reference::run(expected.call);
  sum_magnitudes(magnitude, a);

  const double allowed = roundings(call);
  // Sums that differ at all may round to either side when they are stored in a half type.
  const double stores = allowed == 0 ? 0 : updates_in_order(call) ? static_cast<double>(call.c.rows) : 1;
  for (const auto output : {&Call::b, &Call::c}) {
    if ((output == &Call::b && !call.writes_b()) || call.c.type == Type::int64) continue;
    for (Index item = 0; item < call.batch_count; ++item) {
      const auto view = [&](const FilledCall& from) { return (from.call.*output).batch_item(item); };
      std::string text = visit_stored_type(call.c.type, [&]<class T>(T) {
        return forgive_rounding<T>(view(actual), view(expected), view(magnitude), allowed, stores);
      });
      if (!text.empty()) return text;
    }
  }
  for (std::size_t index = 0; index < actual.operands.size(); ++index) {
    if (actual.operands.at(index).bytes().empty()) continue;
    if (auto text = expected.operands.at(index).difference(actual.operands.at(index).bytes(), 0)) return *text;
  }
  return "";
}

}  // namespace ballast::test
