#include "tests/reference/random_call.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/call_facts.hpp"
#include "core/types.hpp"
#include "tests/reference/dense_model.hpp"

namespace ballast::test {
namespace {

constexpr Index largest_side = 5;
// No item reaches further than this from its offset, in either direction.
constexpr Index item_reach = 70;
constexpr Index memory_size = 4 * item_reach;

}  // namespace

RandomCall::RandomCall(Operation operation, unsigned seed)
    : random_(seed),
      type_(all_precisions.at(seed % (operation == Operation::mul2 || applies_triangle(operation) ? 4 : 6))),
      call_{.operation = operation} {
  call_.batch_count = number(0, 3) == 0 ? 2 : 1;
  if (has_alpha(operation)) call_.alpha = scalar();
  if (has_beta(operation)) call_.beta = scalar();
  for (double& entry : call_.rotation) entry = static_cast<double>(number(-1, 1));
  choose_operands();
  const bool inputs_are_read = call_.alpha != 0.0;
  fill(call_.a, memory_[0], inputs_are_read);
  fill(call_.b, memory_[1], inputs_are_read);
  fill(call_.c, memory_[2], reads_output(call_));
}

Index RandomCall::number(Index least, Index most) { return least + static_cast<Index>(random_() % (most - least + 1)); }

Scalar RandomCall::scalar() {
  const std::array<Scalar, 6> values{0, 1, 1, 1, -2, Scalar(2, is_complex(type_) ? -1 : 0)};
  return values.at(number(0, values.size() - 1));
}

View RandomCall::shaped(Index rows, Index cols, bool may_have_structure, bool is_input) {
  View view{.type = type_, .rows = rows, .cols = cols};
  view.conjugate = is_input && is_complex(type_) && coin();
  if (!may_have_structure) return view;
  if (rows == cols) view.structure = static_cast<Structure>(number(0, 3));
  const bool general = view.structure == Structure::general;
  view.upper = !general && coin();
  if (is_input && number(0, 2) == 0) {
    view.storage = Storage::band;
  } else if (!general && number(0, 2) == 0) {
    view.storage = coin() ? Storage::packed_columns : Storage::packed_rows;
  }
  return view;
}

void RandomCall::choose_operands() {
  using enum Operation;
  const Operation operation = call_.operation;
  const auto side = [&] { return number(0, 3) == 0 ? 1 : number(0, largest_side); };
  const Index m = side();
  const Index n = operation == mul2 || number(0, 2) == 0 ? m : side();
  const Index k = number(0, 2) == 0 ? m : coin() ? n : side();
  auto &a = call_.a, &b = call_.b, &c = call_.c;
  const bool is_general = call_.writes_b() || applies_triangle(operation) || operation == hadamard || operation == move;
  c = shaped(m, n, !is_general, false);
  if (operation == copy || operation == axpy) a = shaped(m, n, true, true);
  if (operation == hadamard || operation == move) a = shaped(m, n, false, true);
  if (operation == hadamard) b = shaped(m, n, false, true);
  if (call_.writes_b()) b = shaped(m, n, false, false);
  if (operation == dot || operation == reduce) {
    a = shaped(m, 1, false, true);
    if (operation == dot) b = shaped(m, 1, false, true);
    c = shaped(1, 1, false, false);
  }
  if (operation == reduce) {
    call_.reduction = static_cast<Reduction>(number(1, is_complex(type_) ? 5 : 7));
    if (call_.reduction != Reduction::sum) c.type = gives_index(call_.reduction) ? Type::int64 : real_type(type_);
  }
  if (operation == mul || operation == mul2) {
    a = shaped(m, k, coin(), true);
    b = operation == mul ? shaped(k, n, coin(), true) : shaped(m, k, coin(), true);
  }
  if (operation == mul2) c.structure = coin() ? Structure::symmetric : Structure::hermitian;
  if (applies_triangle(operation)) {
    a = shaped(m, m, true, true);
    a.structure = Structure::triangular;
  }
  for (View* input : {&a, &b}) input->unit_diagonal = input->structure == Structure::triangular && coin();
  lay_out(a, true);
  lay_out(b, !call_.writes_b());
  lay_out(c, (operation == copy || operation == axpy) && (a.dense() || !is_half(type_)));
  if (coin()) a.batch_stride = 0;
}

void RandomCall::lay_out(View& view, bool may_repeat) {
  const bool backwards = coin();
  view.batch_stride = (backwards ? -2 : 2) * item_reach;
  view.offset = (backwards ? 3 : 1) * item_reach;
  const bool by_rows = coin();
  const Index length = std::max<Index>(by_rows ? view.cols : view.rows, 1);
  const Index step = std::array<Index, 6>{1, 1, 1, 1, 2, -1}.at(number(0, 5));
  Index leading = (std::abs(step) * length + number(0, 2)) * (number(0, 5) == 0 ? -1 : 1);
  if (view.storage == Storage::band) {
    const bool general = view.structure == Structure::general;
    view.lower_band = general || !view.upper ? number(0, 3) : 0;
    view.upper_band = general || view.upper ? number(0, 3) : 0;
    leading = (view.lower_band + view.upper_band + number(0, 1)) * step;
  }
  view.row_stride = by_rows ? leading : step;
  view.col_stride = by_rows ? step : leading;
  if (may_repeat && view.dense() && view.cols == 1 && number(0, 5) == 0) view.row_stride = 0;
}

void RandomCall::fill(View& view, std::vector<Scalar>& memory, bool is_read) {
  if (view.type == Type::none) return;
  const double nan = std::nan("");
  memory.resize(memory_size);
  view.data = memory.data();
  for (Index place = 0; place < memory_size; ++place) store(view, place, {nan, nan});
  for (Index item = 0; item < (is_read ? call_.batch_count : 0); ++item) {
    for (Index rank = 0; rank < view.rows * view.cols; ++rank) {
      const Index i = rank % view.rows, j = rank / view.rows;
      const auto place = place_of(view.batch_item(item), i, j);
      if (!place || (i == j && view.unit_diagonal)) continue;
      Scalar value{static_cast<double>(number(-2, 2)), static_cast<double>(number(-2, 2))};
      if (i == j && view.structure == Structure::hermitian) value.imag(nan);
      // Dividing by these is exact.
      if (i == j && view.structure == Structure::triangular) value = is_complex(type_) && coin() ? Scalar(0, 1) : -1;
      store(view, *place, value);
    }
  }
}

std::string RandomCall::difference_from(const RandomCall& expected) const {
  const double tolerance = call_.reduction == Reduction::euclidean_norm ? 2e-6 : 0;
  const auto same = [&](double x, double y) {
    return std::abs(x - y) <= tolerance || (std::isnan(x) && std::isnan(y));
  };
  for (const auto& [name, operand] : {std::pair('a', &Call::a), std::pair('b', &Call::b), std::pair('c', &Call::c)}) {
    for (Index place = 0; place < memory_size && (call_.*operand).data != nullptr; ++place) {
      const Scalar got = load(call_.*operand, place), wanted = load(expected.call_.*operand, place);
      if (same(got.real(), wanted.real()) && same(got.imag(), wanted.imag())) continue;
      return fmt::format("{}: {}[{}] is {}{:+}i, not {}{:+}i", summary(call_), name, place, got.real(), got.imag(),
                         wanted.real(), wanted.imag());
    }
  }
  return "";
}

}  // namespace ballast::test
