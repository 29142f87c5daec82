#include "core/read_call.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "core/abi_struct.hpp"
#include "core/call_facts.hpp"
#include "core/read_batch.hpp"

namespace ballast {
namespace {

// These two functions are kept out of line, so that the checks are small enough to be inlined.
[[noreturn, gnu::noinline]] void refuse_unknown(std::string_view owner, std::string_view field, std::uint32_t value) {
  throw Error(Status::unsupported, "{}: unknown {} {}", owner, field, value);
}
[[noreturn, gnu::noinline]] void refuse(std::string_view owner, std::string_view rule) {
  throw Error(Status::invalid, "{}: {}", owner, rule);
}

template <class Enum>
Enum known(std::uint32_t value, Enum last, std::string_view owner, std::string_view field) {
  if (value > static_cast<std::uint32_t>(last)) refuse_unknown(owner, field, value);
  return static_cast<Enum>(value);
}

void require(bool holds, std::string_view owner, std::string_view rule) {
  if (!holds) refuse(owner, rule);
}

View read_view(const ballast_view* given, std::string_view name, Index batch_count, Access access) {
  const ballast_view raw = read_request(given, name);
  constexpr std::uint32_t flags = BALLAST_VIEW_CONJUGATE | BALLAST_VIEW_UPPER | BALLAST_VIEW_UNIT_DIAGONAL;
  if ((raw.flags & ~flags) != 0) throw Error(Status::unsupported, "{}: unknown flags {:#x}", name, raw.flags);
  View view{.type = known(raw.type, Type::int64, name, "type"),
            .memory = known(raw.memory, Memory::opencl, name, "memory"),
            .data = raw.data,
            .offset = raw.offset,
            .rows = raw.rows,
            .cols = raw.cols,
            .batch_stride = batch_count > 1 || raw.batch_places != nullptr ? raw.batch_stride : 0,
            .storage = known(raw.storage, Storage::packed_rows, name, "storage"),
            .structure = known(raw.structure, Structure::triangular, name, "structure"),
            .batch_places = raw.batch_stride != 0 ? raw.batch_places : nullptr};
  const bool general = view.structure == Structure::general;
  require(view.type != Type::none, name, "type is not set");
  require(view.rows >= 0 && view.cols >= 0, name, "rows and cols must not be negative");
  require(general || view.rows == view.cols, name, "a symmetric, Hermitian or triangular matrix must be square");
  require(!general || !view.packed(), name, "packed storage holds one triangle, so it needs a structure");

  view.conjugate = (raw.flags & BALLAST_VIEW_CONJUGATE) != 0 && is_complex(view.type);
  view.upper = (raw.flags & BALLAST_VIEW_UPPER) != 0 && !general;
  view.unit_diagonal = (raw.flags & BALLAST_VIEW_UNIT_DIAGONAL) != 0 && view.structure == Structure::triangular;
  if (view.structure == Structure::hermitian && !is_complex(view.type)) view.structure = Structure::symmetric;
  if (!view.packed()) {
    view.row_stride = raw.row_stride;
    view.col_stride = raw.col_stride;
  }
  if (view.storage == Storage::band) {
    require(raw.lower_band >= 0 && raw.upper_band >= 0, name, "band widths must not be negative");
    if (general || !view.upper) view.lower_band = std::min(raw.lower_band, std::max<Index>(view.rows - 1, 0));
    if (general || view.upper) view.upper_band = std::min(raw.upper_band, std::max<Index>(view.cols - 1, 0));
  }
  if (view.batch_places != nullptr) view = without_needless_places(view, batch_count);
  // A pass over the list of places can take as long as the whole batch does on a GPU. For a device buffer the backend
  // must make that pass anyway, to check the buffer's size, so the list is left for it to check.
  const bool is_left = view.memory != Memory::host && view.batch_places != nullptr;
  const Index* const places = is_left ? std::exchange(view.batch_places, nullptr) : view.batch_places;
  check_reach(view, name, is_left ? 1 : batch_count, access);
  view.batch_places = places;
  return view;
}

void check_output(const View& view, std::string_view name, const Call& call) {
  require(!view.conjugate && !view.unit_diagonal, name, "an output cannot be conjugated or have a unit diagonal");
  require(view.storage != Storage::band, name, "an output cannot have band storage");
  if (view.empty()) return;
  require(view.data != nullptr, name, "data is null");
  const bool may_repeat = is_elementwise(call.operation) && call.operation != Operation::move;
  require(may_repeat || !updates_in_order(call), name, "the output of a product, solve or move cannot have stride 0");
}

void require_shape(const View& view, std::string_view name, Index rows, Index cols) {
  if (view.rows == rows && view.cols == cols) return;
  throw Error(Status::invalid, "{} is {}x{}, but the other operands need {}x{}", name, view.rows, view.cols, rows,
              cols);
}

void check_reduction(const Call& call) {
  require(call.a.dense() && call.b.dense() && call.c.dense(), "call", "a reduction takes general operands");
  require_shape(call.a, "a", call.a.rows, 1);
  require_shape(call.c, "c", 1, 1);
  if (call.operation == Operation::dot) return require_shape(call.b, "b", call.a.rows, 1);
  require(call.reduction != Reduction::none, "call", "reduction is not set");
  const Type type = call.a.type;
  const bool compares_values = call.reduction == Reduction::index_of_max || call.reduction == Reduction::index_of_min;
  require(!compares_values || !is_complex(type), "a", "complex numbers have no largest or smallest but by magnitude");
  const Type result = result_type(call.reduction, type);
  require(call.c.type == result || call.c.type == computed_type(result), "c",
          "its type must be int64 for an index, that of a for a plain sum, and otherwise the real type of a");
}

void check_shapes(const Call& call) {
  const auto &a = call.a, &b = call.b, &c = call.c;
  switch (call.operation) {
    case Operation::scal: return;
    case Operation::copy:
    case Operation::axpy: return require_shape(a, "a", c.rows, c.cols);
    case Operation::hadamard: require_shape(b, "b", c.rows, c.cols); [[fallthrough]];
    case Operation::move:
      require(a.dense() && b.dense() && c.dense(), "call", "hadamard and move take general operands");
      return require_shape(a, "a", c.rows, c.cols);
    case Operation::swap:
    case Operation::rot:
      require(b.dense() && c.dense(), "call", "swap and rot take general operands");
      return require_shape(b, "b", c.rows, c.cols);
    case Operation::dot:
    case Operation::reduce: return check_reduction(call);
    case Operation::mul: require_shape(a, "a", c.rows, a.cols); return require_shape(b, "b", a.cols, c.cols);
    case Operation::mul2:
      require(is_mirrored(c), "c", "mul2 needs a symmetric or Hermitian output");
      require_shape(a, "a", c.rows, a.cols);
      return require_shape(b, "b", c.rows, a.cols);
    case Operation::trmul:
    case Operation::trsolve:
      require(a.structure == Structure::triangular && c.dense(), "call", "a must be triangular and c general");
      return require_shape(a, "a", c.rows, c.rows);
  }
}

Scalar read_scalar(ballast_scalar raw, std::string_view name, const Call& call) {
  require(raw.imag == 0 || is_complex(call.type()), name, "it has an imaginary part, but the operands are real");
  const bool wide = real_type(call.type()) == Type::float64 || call.accumulator == Type::float64;
  if (wide) return {raw.real, raw.imag};
  // g++ 12's vectoriser drops a pair of conversions to float and back.
  const volatile auto real = static_cast<float>(raw.real), imag = static_cast<float>(raw.imag);
  return {real, imag};
}

void check_queue(const ballast_queue* given) {
  const ballast_queue queue = read_request(given, "the queue of a call on device buffers");
  require(queue.queue != nullptr, "queue", "its command queue is null");
  require(queue.wait_count == 0 || queue.wait_events != nullptr, "queue", "wait_events is null");
}

}  // namespace

Call read_call(const ballast_call* descriptor) {
  const ballast_call raw = read_request(descriptor, "call");
  if ((raw.flags | raw.reserved) != 0) throw Error(Status::unsupported, "call: unknown flags");
  require(raw.operation != 0, "call", "operation is not set");
  require(raw.batch_count >= 0, "call", "batch_count must not be negative");
  Call call{.operation = known(raw.operation, Operation::move, "call", "operation"),
            .accumulator = known(raw.accumulator, Type::int64, "call", "accumulator"),
            .batch_count = std::max<Index>(raw.batch_count, 1)};
  using enum Operation;
  const Operation operation = call.operation;
  if (!call.writes_b() && operation != scal) call.a = read_view(raw.a, "a", call.batch_count, Access::read);
  if (call.writes_b() || operation == dot || operation == mul || operation == mul2 || operation == hadamard) {
    call.b = read_view(raw.b, "b", call.batch_count, call.writes_b() ? Access::written : Access::read);
  }
  call.c = read_view(raw.c, "c", call.batch_count, Access::written);
  if (operation == reduce) call.reduction = known(raw.reduction, Reduction::index_of_min, "call", "reduction");
  if (operation == rot) std::copy_n(std::begin(raw.rotation), call.rotation.size(), call.rotation.begin());
  if (has_alpha(operation)) call.alpha = read_scalar(raw.alpha, "alpha", call);
  if (has_beta(operation)) call.beta = read_scalar(raw.beta, "beta", call);
  if (call.accumulator == computed_type(call.type())) call.accumulator = Type::none;

  check_shapes(call);
  check_output(call.c, "c", call);
  if (call.writes_b()) check_output(call.b, "b", call);
  if (reads_inputs(call) && !call.c.empty()) {
    require(call.a.data != nullptr, "a", "data is null");
    require(call.b.type == Type::none || call.b.data != nullptr, "b", "data is null");
  }
  if (!reads_inputs(call) && !call.writes_b()) call.a.batch_places = call.b.batch_places = nullptr;
  if (call.uses_device_memory() || raw.queue != nullptr) check_queue(raw.queue);
  call.queue = raw.queue;
  return call;
}

}  // namespace ballast
