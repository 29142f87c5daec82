#include "tests/families/random_calls.hpp"

#include <algorithm>
#include <random>

#include "backends/opencl/model/form.hpp"
#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::test {
namespace {

class CallMaker {
 public:
  CallMaker(Type type, const Dice& dice)
      : type_(type), dice_(dice), large_(one_in(3)), aligned_(one_in(2)), batch_count_(one_in(5) ? dice(2, 3) : 1) {}

  Call make(tuning::Family family) {
    Call call = of_family(family);
    call.batch_count = batch_count_;
    if (has_alpha(call.operation)) call.alpha = scalar(12);
    if (has_beta(call.operation)) call.beta = scalar(3);
    if (call.c.structure == Structure::hermitian) {
      call.beta.imag(0);
      if (call.operation != Operation::mul2) call.alpha.imag(0);
    }
    for (View* view : {&call.a, &call.b, &call.c}) {
      const bool is_input = view != &call.c && !call.writes_b();
      if (is_input && !is_elementwise(call.operation) && view->dense() && one_in(25)) view->row_stride = 0;
      if (view->type != Type::none) place(*view, is_input);
    }
    return call;
  }

 private:
  Call of_family(tuning::Family family) {
    switch (family) {
      case tuning::Family::map: return elementwise();
      case tuning::Family::reduce: return reduction();
      case tuning::Family::matrix_vector:
        return product(extent(700), 1, extent(large_ && one_in(2) ? 3000 : 700), 2, 8);
      case tuning::Family::rank_update: return update();
      case tuning::Family::block_solve: return triangular();
      case tuning::Family::pack:
        return one_in(2) ? matrix_map(one_of({Operation::copy, Operation::axpy, Operation::move}))
                         : product(extent(150), extent(150), extent(100), 2, 2);
      default: return product(extent(300), extent(300), one_in(20) ? 0 : extent(100), 0, 0);
    }
  }

  bool one_in(Index cases) { return dice_(1, cases) == cases; }

  template <class T>
  T one_of(std::initializer_list<T> values) {
    return std::data(values)[dice_(0, std::ssize(values) - 1)];
  }

  Index extent(Index most) {
    if (!large_) return one_in(8) ? 1 : dice_(2, std::min<Index>(most, 70));
    const Index size = dice_(most * 2 / 5, most);
    return one_in(4) ? size / 32 * 32 : size;
  }

  // Eighths of magnitude at most 1 are exact in every precision, and safe to apply again and again.
  double eighths() { return static_cast<double>(one_of<Index>({8, -8, 5, -3})) / 8; }

  Scalar scalar(Index zero_one_in) {
    if (one_in(zero_one_in)) return 0;
    return is_complex(type_) && one_in(2) ? Scalar(0.5, 0.75) * eighths() : eighths();
  }

  Index leading(Index least) { return aligned_ ? (least / 64 + 1) * 64 : least + dice_(0, 3); }

  View strided(Index rows, Index cols, Index line_length) {
    View view = dense_view(type_, Memory::host, nullptr, rows, cols, 0);
    if (one_in(4)) view.row_stride = one_of<Index>({-1, 2, -3});
    view.col_stride = leading(std::max<Index>(line_length, 1) * std::abs(view.row_stride)) * (one_in(12) ? -1 : 1);
    return view;
  }

  View dense(Index rows, Index cols) {
    return one_in(2) ? strided(cols, rows, cols).transposed() : strided(rows, cols, rows);
  }
  View vector(Index rows) { return strided(rows, 1, rows); }

  View band(Index rows, Index cols, Index lower, Index upper) {
    View view = strided(rows, cols, lower + upper);
    // Where the strides differ in sign, the columns of a band need two more places between them.
    if ((view.row_stride < 0) != (view.col_stride < 0)) view.col_stride += view.col_stride < 0 ? -64 : 64;
    view.storage = Storage::band;
    view.lower_band = std::min(lower, rows - 1);
    view.upper_band = std::min(upper, cols - 1);
    return view;
  }

  View square(Index order, Structure structure, Storage storage) {
    const bool upper = one_in(2);
    const Index width = storage == Storage::band ? dice_(0, 80) : 0;
    View view = storage == Storage::band ? band(order, order, upper ? 0 : width, upper ? width : 0)
                                         : strided(order, order, order);
    view.storage = storage;
    view.structure = structure == Structure::hermitian && !is_complex(type_) ? Structure::symmetric : structure;
    view.upper = upper;
    return one_in(2) ? view.transposed() : view;
  }

  Structure any_structure() { return one_of({Structure::symmetric, Structure::hermitian, Structure::triangular}); }
  Storage input_storage() { return one_of({Storage::full, Storage::full, Storage::band, Storage::packed_columns}); }
  Storage output_storage() { return one_of({Storage::full, Storage::full, Storage::packed_columns}); }

  View structured_input(Index rows, Index cols) {
    if (rows == cols && !one_in(5)) {
      const Structure structure = any_structure();
      return square(rows, structure, input_storage());
    }
    const Index lower = dice_(0, 80), upper = dice_(0, 80);
    return one_in(2) ? band(cols, rows, lower, upper).transposed() : band(rows, cols, lower, upper);
  }

  View structured_output(Index order, Structure structure) { return square(order, structure, output_storage()); }

  void place(View& view, bool is_input) {
    view.conjugate = is_input && is_complex(type_) && one_in(2);
    view.unit_diagonal = is_input && view.structure == Structure::triangular && one_in(2);
    if (batch_count_ > 1 && !(is_input && one_in(3))) {
      const Index reach = view.packed() ? stored_elements(view)
                                        : view.rows * std::abs(view.row_stride) + view.cols * std::abs(view.col_stride);
      view.batch_stride = leading(reach + 1) * (one_in(4) ? -1 : 1);
      if (one_in(2)) view.batch_places = opencl::uneven_places.data();
    }
    view.offset = leading(64 - footprint(view, batch_count_).begin);
  }

  Call matrix_map(Operation operation) {
    Call call{.operation = operation};
    const bool may_be_structured = !call.writes_b() && operation != Operation::move && operation != Operation::hadamard;
    const Index rows = extent(500), cols = one_in(2) ? rows : extent(500);
    call.c =
        may_be_structured && rows == cols && one_in(2) ? structured_output(rows, any_structure()) : dense(rows, cols);
    if (operation == Operation::scal) return call;
    (call.writes_b() ? call.b : call.a) =
        may_be_structured && one_in(3) ? structured_input(rows, cols) : dense(rows, cols);
    if (operation == Operation::hadamard) call.b = dense(rows, cols);
    return call;
  }

  Call elementwise() {
    using enum Operation;
    Call call{.operation = one_of({copy, swap, scal, axpy, axpy, rot, hadamard})};
    if (one_in(3)) {
      call = matrix_map(call.operation);
    } else {
      const Index length = extent(150'000);
      for (View* view : {&call.c, call.writes_b() ? &call.b : &call.a}) {
        *view = vector(length);
        if (!large_ && one_in(4)) view->row_stride = 0;
      }
      if (call.operation == scal) call.a = {};
      if (call.operation == hadamard) call.b = vector(length);
    }
    if (call.operation == rot) call.rotation = {0.5, -0.375, 0.25, 0.75};
    return call;
  }

  Call reduction() {
    const Index length = one_in(20) ? 0 : extent(150'000);
    Call call{.operation = Operation::reduce, .a = vector(length), .c = vector(1)};
    call.reduction = static_cast<Reduction>(dice_(0, is_complex(type_) ? 5 : 7));
    if (one_in(2)) call.c.type = computed_type(type_);
    if (call.reduction != Reduction::none) {
      if (call.reduction != Reduction::sum)
        call.c.type = gives_index(call.reduction) ? Type::int64 : real_type(call.c.type);
      return call;
    }
    call.operation = Operation::dot;
    call.b = vector(length);
    return call;
  }

  // Each input is structured in one of so many cases, or never with 0.
  Call product(Index m, Index n, Index k, Index a_one_in, Index b_one_in) {
    const bool odd_a = a_one_in > 0 && one_in(a_one_in), odd_b = b_one_in > 0 && one_in(b_one_in);
    const bool odd_c = n > 1 && one_in(4);
    if (odd_c) n = m;
    if ((odd_a || odd_b) && !one_in(5)) k = odd_a ? m : n;
    return {.a = odd_a ? structured_input(m, k) : dense(m, k),
            .b = odd_b ? structured_input(k, n) : dense(k, n),
            .c = odd_c ? structured_output(m, any_structure()) : dense(m, n)};
  }

  Call update() {
    const Index k = one_in(3) ? extent(80) : 1, m = extent(k == 1 ? 700 : 150);
    if (one_in(2) || is_half(type_)) return product(m, extent(k == 1 ? 700 : 150), k, 0, 0);
    return {.operation = Operation::mul2,
            .a = one_in(8) ? structured_input(m, k) : dense(m, k),
            .b = dense(m, k),
            .c = structured_output(m, one_of({Structure::symmetric, Structure::hermitian}))};
  }

  Call triangular() {
    const Index m = extent(600), n = one_in(2) ? 1 : extent(80);
    return {.operation = one_of({Operation::trmul, Operation::trsolve}),
            .a = square(m, Structure::triangular, input_storage()),
            .c = dense(m, n)};
  }

  Type type_;
  const Dice& dice_;
  bool large_;
  bool aligned_;
  Index batch_count_;
};

std::string describe_view(const View& view) {
  if (view.type == Type::none) return "none";
  return fmt::format("{}x{} at {}, strides {} {} {}, storage {}, bands {} {}, structure {}{}{}{}{}", view.rows,
                     view.cols, view.offset, view.row_stride, view.col_stride, view.batch_stride,
                     static_cast<int>(view.storage), view.lower_band, view.upper_band, static_cast<int>(view.structure),
                     view.upper ? ", upper" : "", view.unit_diagonal ? ", unit" : "",
                     view.conjugate ? ", conjugate" : "", view.batch_places != nullptr ? ", listed" : "");
}

}  // namespace

Dice seeded_dice(unsigned seed) {
  return [random = std::mt19937_64(seed)](Index least, Index most) mutable {
    return least + static_cast<Index>(random() % (most - least + 1));
  };
}

Call random_call(tuning::Family family, Type type, const Dice& dice) { return CallMaker(type, dice).make(family); }

std::string describe(const Call& call) {
  return fmt::format("{}, reduction {}, alpha {}{:+}i, beta {}{:+}i\n a: {}\n b: {}\n c: {}", summary(call),
                     static_cast<int>(call.reduction), call.alpha.real(), call.alpha.imag(), call.beta.real(),
                     call.beta.imag(), describe_view(call.a), describe_view(call.b), describe_view(call.c));
}

}  // namespace ballast::test
