#include "core/call_facts.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "core/types.hpp"

namespace ballast {

bool is_full_product_or_solve(const Call& call) {
  const auto full = [](const View& view) { return view.storage == Storage::full; };
  return is_product_or_solve(call.operation) && reads_inputs(call) && full(call.a) && full(call.b) && full(call.c);
}

bool transposes_input(const Call& call) { return call.c.cols > 1 && runs_along_rows(call.a); }

bool updates_in_order(const Call& call) {
  const auto repeats = [](const View& view) {
    return !view.packed() && ((view.rows > 1 && view.row_stride == 0) || (view.cols > 1 && view.col_stride == 0));
  };
  return repeats(call.c) || (call.writes_b() && repeats(call.b));
}

bool can_start_again(const Call& call) {
  const auto is_output = [&](const View& input) { return input.data == call.c.data && input.offset == call.c.offset; };
  const bool in_place = call.operation == Operation::move ||
                        (call.operation == Operation::hadamard && (is_output(call.a) || is_output(call.b)));
  return !reads_output(call) && !(in_place && reads_inputs(call));
}

bool has_supported_types(const Call& call) {
  const Type type = call.type();
  const Operation operation = call.operation;
  if (!(is_blas_type(type) || is_half(type)) || (call.b.type != Type::none && call.b.type != type)) return false;
  if (converts(call)) {
    const auto storage = [](const View& view) {
      return std::tuple(computed_type(view.type), view.storage, view.structure, view.upper, view.unit_diagonal);
    };
    return storage(call.a) == storage(call.c) && is_half(call.a.type) != is_half(call.c.type) &&
           !updates_in_order(call);
  }
  if (is_half(type) && updates_in_order(call) && !call.a.dense()) return false;
  if (call.accumulator != Type::none && call.accumulator != computed_type(type)) {
    return operation == Operation::dot && type == Type::float32 && call.accumulator == Type::float64 &&
           (call.c.type == type || call.c.type == Type::float64);
  }
  return operation == Operation::reduce || call.c.type == type ||
         (operation == Operation::dot && call.c.type == computed_type(type));
}

Call on_buffers(Call call, Memory memory, const std::array<void*, 3>& buffers) {
  const std::array views{&call.a, &call.b, &call.c};
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    if (views[slot]->type == Type::none) continue;
    views[slot]->memory = memory;
    views[slot]->data = buffers[slot];
  }
  return call;
}

View view_of(const DeviceNumber& number) {
  View view = dense_view(number.type, Memory::opencl, number.buffer, 1, 1, 1);
  view.offset = number.offset;
  return number ? view : View();
}

Call batch_item(Call call, Index item) {
  for (View* view : {&call.a, &call.b, &call.c}) *view = view->batch_item(item);
  call.batch_count = 1;
  return call;
}

Call transposed(const Call& call) {
  Call result = call;
  result.c = call.c.transposed();
  if (call.operation == Operation::mul) {
    result.a = call.b.transposed();
    result.b = call.a.transposed();
  } else if (call.operation != Operation::mul2) {
    result.a = call.a.transposed();
    result.b = call.b.transposed();
  } else if (call.c.structure == Structure::hermitian) {
    result.a = call.b.conjugated();
    result.b = call.a.conjugated();
  }
  return result;
}

double flop_count(const Call& call) {
  const auto real = [](Index value) { return static_cast<double>(value); };
  const auto entries = [&](const View& view) { return real(stored_elements(view)) * (is_mirrored(view) ? 2 : 1); };
  const double outputs = real(stored_elements(call.c));
  double products = std::max(outputs, real(stored_elements(call.a)));
  if (call.operation == Operation::mul2) {
    products = 2 * outputs * real(call.a.cols);
  } else if (call.operation == Operation::convolve) {
    products = outputs * real(call.b.rows);
  } else if (is_product_or_solve(call.operation)) {
    products = std::min(outputs * real(call.a.cols), entries(call.a) * real(call.c.cols));
  }
  return products * real(call.batch_count) * (is_complex(call.type()) ? 8 : 2);
}

std::string summary(const Call& call) {
  constexpr std::array<std::string_view, 16> names{"copy",   "swap",   "scal", "axpy",    "rot",     "dot",
                                                   "reduce", "mul",    "mul2", "trmul",   "trsolve", "hadamard",
                                                   "move",   "unfold", "fold", "convolve"};
  const Operation operation = call.operation;
  const View& shape = is_reduction(operation) ? call.a : call.c;
  std::string text = fmt::format("{} {} {}x{}", precision_name(call.type()),
                                 names.at(static_cast<std::size_t>(operation) - 1), shape.rows, shape.cols);
  if (operation == Operation::mul || operation == Operation::mul2) text += fmt::format("x{}", call.a.cols);
  if (call.batch_count > 1) text += fmt::format(" in a batch of {}", call.batch_count);
  return text;
}

}  // namespace ballast
