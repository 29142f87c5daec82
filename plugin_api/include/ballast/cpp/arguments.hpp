// This is the one place where a routine's arguments are checked and converted to views.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "ballast/call.hpp"
#include "ballast/cpp/messages.hpp"
#include "ballast/cpp/types.hpp"
#include "ballast/lapack_call.hpp"

namespace ballast::detail {

// Identifies a parameter by its position in the Fortran routine. The layout, which Fortran lacks, has position 0.
struct Parameter {
  int position = 0;
  const char* name = nullptr;
};

struct BadArgument {
  enum class Fault { unknown_choice, too_small, zero, null, overlap, other };

  Parameter parameter{};
  const char* prefix = "";  // A prefix such as "ld" or "inc" turns the array's name into that of the bad argument.
  Fault fault = Fault::null;
  Index value = 0;
  Index minimum = 0;
  const char* other = "";
  Type type = Type::none;  // This is the routine's precision.

  explicit constexpr operator bool() const { return parameter.name != nullptr; }

  [[nodiscard]] constexpr BadArgument in(Type precision) const {
    BadArgument typed = *this;
    typed.type = precision;
    return typed;
  }

  [[nodiscard]] std::string describe(const char* routine) const {
    const std::string subject = full_name(routine, type) + ": " + prefix + parameter.name + " is ";
    switch (fault) {
      case Fault::unknown_choice: return subject + std::to_string(value) + ", which is not one of its choices";
      case Fault::too_small:
        return subject + std::to_string(value) + ", but must be at least " + std::to_string(minimum);
      case Fault::zero: return subject + "0, which only level 1 allows";
      case Fault::overlap: return subject + std::to_string(value) + ", which makes the outputs of the batch overlap";
      case Fault::other: return subject + other;
      default: return subject + "null";
    }
  }
};

constexpr bool transposes(Op op) { return op == Op::transpose || op == Op::conjugate_transpose; }
constexpr bool conjugates(Op op) { return op == Op::conjugate || op == Op::conjugate_transpose; }

constexpr View apply(Op op, const View& view) {
  if (op == Op::none) return view;
  if (op == Op::conjugate) return view.conjugated();
  return op == Op::transpose ? view.transposed() : view.transposed().conjugated();
}

// Builds the call c = alpha a a' + beta c, where a' is the transpose, or the conjugate transpose if c is Hermitian.
constexpr Call times_own_transpose(Scalar alpha, const View& a, Scalar beta, const View& c) {
  const Op op = c.structure == Structure::hermitian ? Op::conjugate_transpose : Op::transpose;
  return {.operation = Operation::mul, .a = a, .b = apply(op, a), .c = c, .alpha = alpha, .beta = beta};
}

// Builds a call that computes nothing. It replaces a quick return on a queue, which must still wait for the caller's
// events and return an event of its own.
constexpr Call empty_device_call(Type type) {
  return {.operation = Operation::scal, .c = {.type = type, .memory = Memory::opencl}};
}

// Returns whether numbers on the device multiply the scalars of calls that run on `on`.
template <class On>
constexpr bool scalars_are_multiplied(const On& on) {
  if constexpr (requires { on.has_device_numbers(); }) return on.has_device_numbers();
  return false;
}

// Says whether a square matrix is symmetric, Hermitian or triangular, and which triangle is stored.
struct Triangle {
  Structure structure = Structure::general;
  Uplo uplo = Uplo::lower;
  Diag diag = Diag::non_unit;
};

// Checks a routine's arguments, and remembers the bad one with the lowest position. Arithmetic on unchecked values
// wraps around, and the backend then rejects the view.
class Arguments {
 public:
  constexpr explicit Arguments(const char* routine, Layout layout = Layout::column_major)
      : routine_(routine), by_columns_(layout == Layout::column_major) {
    choice({0, "layout"}, layout, by_columns_ || layout == Layout::row_major);
  }

  template <class Enum>
  constexpr Arguments& choice(Parameter parameter, Enum value, bool valid) {
    if (!valid) fail({parameter, "", Fault::unknown_choice, static_cast<Index>(value)});
    return *this;
  }
  constexpr Arguments& op(int position, const char* name, Op value) {
    return choice({position, name}, value, Op::none <= value && value <= Op::conjugate);
  }
  // LAPACK never conjugates without transposing.
  constexpr Arguments& lapack_op(int position, Op value) {
    return choice({position, "op"}, value, Op::none <= value && value <= Op::conjugate_transpose);
  }
  // Allows only the matrix itself and its conjugate transpose.
  constexpr Arguments& adjoint_op(int position, Op value, Type type) {
    return lapack_op(position, value).choice({position, "op"}, value, value != Op::transpose || !is_complex(type));
  }
  constexpr Arguments& vectors(Parameter parameter, Vectors value) {
    return choice(parameter, value, Vectors::none <= value && value <= Vectors::all);
  }
  // `otherwise` says what the argument is if the rule does not hold.
  constexpr Arguments& rule(Parameter parameter, bool holds, const char* otherwise) {
    if (!holds) fail({.parameter = parameter, .fault = Fault::other, .other = otherwise});
    return *this;
  }
  constexpr Arguments& uplo(int position, Uplo value) {
    return choice({position, "uplo"}, value, value == Uplo::upper || value == Uplo::lower);
  }
  constexpr Arguments& diag(int position, Diag value) {
    return choice({position, "diag"}, value, value == Diag::non_unit || value == Diag::unit);
  }
  constexpr Arguments& side(int position, Side value) {
    return choice({position, "side"}, value, value == Side::left || value == Side::right);
  }
  constexpr Arguments& size(int position, const char* name, Index value) {
    if (value < 0) fail({{position, name}, "", Fault::too_small, value, 0});
    return *this;
  }
  constexpr Arguments& present(Parameter parameter, const void* pointer) {
    if (pointer == nullptr) fail({parameter});
    return *this;
  }

  // Returns the window, or one of a single pixel if it is not valid.
  constexpr Window window(int position, const Window& given) {
    constexpr const char* rule_of_axis = "not valid: extent and kernel must be at least 1, and all five from 0 to 2^29";
    rule({position, "window.height"}, is_valid(given.height), rule_of_axis);
    rule({position, "window.width"}, is_valid(given.width), rule_of_axis);
    return is_valid(given.height) && is_valid(given.width) ? given : Window{{1, 1, 0, 0, 0}, {1, 1, 0, 0, 0}, 0};
  }

  // Makes the view of a column-major matrix without gaps. In a batch, such matrices follow one another.
  template <class T>
  constexpr View solid(Parameter parameter, Array<T> a, Index rows, Index cols) {
    View view = start(parameter, a, rows, cols);
    view.row_stride = 1;
    view.col_stride = rows;
    view.batch_stride = multiply_add(rows, cols, 0);
    return view;
  }

  // Allows a leading dimension of 0 for a matrix whose columns are empty (or whose rows are, in row-major layout).
  constexpr Arguments& allow_leading_zero() {
    least_leading_ = 0;
    return *this;
  }

  // Makes the view of a level 1 vector, which may have any increment. A negative length means an empty vector.
  template <class T>
  constexpr View sequence(Parameter parameter, Array<T> x, Index increment, Index n) {
    View view = start(parameter, x, std::max<Index>(n, 0), 1);
    view.row_stride = increment;
    if (increment < 0 && n > 0) view.offset = multiply_add(1 - n, increment, view.offset);
    return view;
  }

  template <class T>
  constexpr View vector(Parameter parameter, Array<T> x, Index increment, Index n) {
    if (increment == 0) fail({{parameter.position + 1, parameter.name}, "inc", Fault::zero});
    return sequence(parameter, x, increment, n);
  }

  // `rows` and `cols` are the dimensions of op(A), not of the stored matrix.
  template <class T>
  constexpr View matrix(Parameter parameter, Array<T> a, Index leading, Index rows, Index cols, Op op = Op::none) {
    const bool by_columns = by_columns_ != transposes(op);
    View view = start(parameter, a, rows, cols);
    view.row_stride = view.col_stride = 1;
    (by_columns ? view.col_stride : view.row_stride) = at_least(parameter, leading, by_columns ? rows : cols);
    return conjugates(op) ? view.conjugated() : view;
  }

  template <class T>
  constexpr View square(Parameter parameter, Array<T> a, Index leading, Index n, Triangle triangle) {
    return shaped(matrix(parameter, a, leading, n, n), triangle);
  }

  template <class T>
  constexpr View band(Parameter parameter, Array<T> a, Index leading, Index rows, Index cols, Index lower,
                      Index upper) {
    View view = start(parameter, a, rows, cols);
    view.storage = Storage::band;
    view.lower_band = lower;
    view.upper_band = upper;
    view.offset = multiply_add(1, by_columns_ ? upper : lower, view.offset);
    view.row_stride = view.col_stride = 1;
    const Index width = multiply_add(1, lower, multiply_add(1, upper, 1));
    (by_columns_ ? view.col_stride : view.row_stride) = at_least(parameter, leading, width) - 1;
    return view;
  }

  template <class T>
  constexpr View square_band(Parameter parameter, Array<T> a, Index leading, Index n, Index k, Triangle triangle) {
    const bool upper = triangle.uplo == Uplo::upper;
    return shaped(band(parameter, a, leading, n, n, upper ? 0 : k, upper ? k : 0), triangle);
  }

  template <class T>
  constexpr View packed(Parameter parameter, Array<T> a, Index n, Triangle triangle) {
    View view = start(parameter, a, n, n);
    view.storage = by_columns_ ? Storage::packed_columns : Storage::packed_rows;
    return shaped(view, triangle);
  }

  // Rejects, skips or runs the call. `on` is a Handle, or any type with the same `reject`, `skip` and `run` functions.
  template <class On>
  constexpr auto finish(const On& on, Call call, bool nothing_to_do = false) const {
    const Type type = call.type();
    if (bad_) return on.reject(routine_, bad_.in(type));
    if (nothing_to_do || call.c.empty() || (changes_nothing(call) && !scalars_are_multiplied(on))) return on.skip(type);
    if (const BadArgument null{null_output_}) return on.reject(routine_, null.in(type));
    if (const BadArgument null{null_input_}; null && call.alpha != 0.0) return on.reject(routine_, null.in(type));
    call.name = {routine_};
    return on.run(call);
  }

  // Rejects or runs a LAPACK call. Even an empty one has results to set.
  template <class On>
  constexpr auto submit(const On& on, LapackCall call) const {
    for (const BadArgument& bad : {bad_, BadArgument{null_output_}, BadArgument{null_input_}}) {
      if (bad) return on.reject(routine_, bad.in(call.type()));
    }
    call.name = {routine_};
    return on.run_lapack(call);
  }

  static constexpr Index multiply_add(Index a, Index b, Index c) {
    using Wrapping = std::uint64_t;
    return static_cast<Index>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b) + static_cast<Wrapping>(c));
  }

 private:
  using Fault = BadArgument::Fault;

  static constexpr bool changes_nothing(const Call& call) {
    if (call.operation == Operation::scal) return call.alpha == 1.0;
    if (call.operation == Operation::move) return call.alpha == 1.0 && call.a == call.c;
    return call.beta == 1.0 && (call.alpha == 0.0 || call.a.empty());
  }

  static constexpr View shaped(View view, Triangle triangle) {
    view.structure = triangle.structure;
    view.upper = triangle.uplo == Uplo::upper;
    view.unit_diagonal = triangle.diag == Diag::unit;
    return view;
  }

  constexpr void fail(const BadArgument& bad) {
    if (!bad_ || bad.parameter.position < bad_.parameter.position) bad_ = bad;
  }

  constexpr Index at_least(Parameter array, Index leading, Index extent) {
    const Index minimum = std::max(extent, least_leading_);
    if (leading >= minimum) return std::max<Index>(leading, 1);
    fail({{array.position + 1, array.name}, "ld", Fault::too_small, leading, minimum});
    return minimum;
  }

  template <class T>
  constexpr View start(Parameter parameter, Array<T> array, Index rows, Index cols) {
    const ballast_array place = array.place();
    if (place.data == nullptr && rows > 0 && cols > 0) (std::is_const_v<T> ? null_input_ : null_output_) = parameter;
    return {.type = type_of<std::remove_const_t<T>>,
            .memory = static_cast<Memory>(place.memory),
            .data = place.data,
            .offset = place.offset,
            .rows = rows,
            .cols = cols,
            .name = {parameter.name}};
  }

  const char* routine_;
  bool by_columns_;
  Index least_leading_ = 1;
  BadArgument bad_{};
  // These record null arrays, which are an error only if the call turns out to use them.
  Parameter null_input_{};
  Parameter null_output_{};
};

}  // namespace ballast::detail
