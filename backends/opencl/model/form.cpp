#include "backends/opencl/model/form.hpp"

#include <cstdlib>

#include "core/call_facts.hpp"
#include "core/integers.hpp"

namespace ballast::opencl {
namespace {

template <class... Fields>
std::uint64_t in_nibbles(Fields... fields) {
  std::uint64_t code = 0;
  ((code = code << 4 | static_cast<std::uint64_t>(fields)), ...);
  return code;
}

std::uint64_t view_code(const View& view) {
  if (view.type == Type::none) return 0;
  const auto few = [](Index count) { return std::min<Index>(count, 2); };
  const auto step = [](Index extent, Index stride) { return extent > 1 ? 3 + std::clamp<Index>(stride, -2, 2) : 0; };
  return in_nibbles(view.type, view.storage, view.structure, view.upper, view.unit_diagonal, view.conjugate,
                    few(view.rows), few(view.cols), step(view.rows, view.row_stride), step(view.cols, view.col_stride),
                    runs_along_rows(view), view.lower_band > 0, view.upper_band > 0, view.batch_stride == 0,
                    view.batch_places != nullptr);
}

// Returns an element count above `least`. It spans a multiple of 256 bytes if `aligned`. Otherwise it is odd, so that
// vector accesses are misaligned.
Index padded(Index least, Type type, bool aligned) {
  return aligned ? round_up(least + 1, 256 / bytes_of(type)) : (least + 2) | 1;
}

View resized_view(const View& model, Index rows, Index cols, const CheckShape& shape, Index batch_count) {
  if (model.type == Type::none) return model;
  if (runs_along_rows(model) && !runs_along_rows(model.transposed())) {
    return resized_view(model.transposed(), cols, rows, shape, batch_count).transposed();
  }
  View view = model;
  view.memory = Memory::host;
  view.data = nullptr;
  view.offset = 0;
  if (model.batch_places != nullptr) view.batch_places = uneven_places.data();
  view.rows = rows;
  view.cols = cols;
  const auto like = [](Index stride, Index magnitude) {
    return std::abs(stride) <= 1 ? stride : stride < 0 ? -magnitude : magnitude;
  };
  Index column_length = rows;
  if (view.storage == Storage::band) {
    const bool narrow = std::abs(model.col_stride) <= 1;
    const auto width = [&](Index given, Index wanted, Index extent) {
      return given == 0 ? 0 : std::min(narrow ? given : wanted, extent - 1);
    };
    view.lower_band = width(model.lower_band, shape.band + (view.structure == Structure::general ? 1 : 0), rows);
    view.upper_band = width(model.upper_band, shape.band, cols);
    column_length = view.lower_band + view.upper_band + 2;
  }
  if (!view.packed()) {
    view.row_stride = like(model.row_stride, 3);
    view.col_stride =
        like(model.col_stride, padded(column_length * std::abs(view.row_stride), view.type, shape.aligned));
  }
  if (model.batch_stride != 0) view.batch_stride = padded(footprint(view).size(), view.type, shape.aligned);
  const Index guard = 64 + (cols > 1 ? std::abs(view.col_stride) : 0);
  view.offset = padded(guard - footprint(view, batch_count).begin, view.type, shape.aligned);
  return view;
}

// One kernel serves all extents and strides of a call with a window, so these views stand for them all.
Call with_general_views(Call call) {
  for (View* view : {&call.a, &call.c}) {
    view->rows = view->cols = view->row_stride = 2;
    view->col_stride = 4;
  }
  return call;
}

// The window hangs over every edge, skips some pixels, and covers others twice.
Call resized_with_window(const Call& call, const CheckShape& shape) {
  Call result = with_general_views(call);
  result.queue = nullptr;
  result.batch_count = std::min<Index>(call.batch_count, std::ssize(uneven_places));
  result.window = {{7, 3, 2, 2, 2}, {shape.m, 2, 1, 3, 4}, call.window.flipped};
  View &image = call.operation == Operation::fold ? result.c : result.a,
       &patches = &image == &result.c ? result.a : result.c;
  image = resized_view(image, pixels_of(result.window), shape.n, shape, result.batch_count);
  patches =
      resized_view(patches, positions_of(result.window), shape.n * taps_of(result.window), shape, result.batch_count);
  return result;
}

Form codes_of(const Call& call) {
  return {{in_nibbles(call.operation, call.reduction, call.accumulator, call.batch_count > 1, call.alpha_times.type,
                      call.beta_times.type, call.window.flipped != 0),
           view_code(call.a), view_code(call.b), view_code(call.c)}};
}

}  // namespace

Form form_of(const Call& call) { return call.has_window() ? codes_of(with_general_views(call)) : codes_of(call); }

Call resized(const Call& call, const CheckShape& shape) {
  if (call.has_window()) return resized_with_window(call, shape);
  using enum Operation;
  const Operation operation = call.operation;
  const auto extent = [](Index given, Index wanted) { return given <= 1 ? given : std::max<Index>(wanted, 2); };
  const auto square = [](const View& view) { return view.structure != Structure::general; };
  Call result = call;
  result.queue = nullptr;
  result.batch_count = std::min<Index>(call.batch_count, std::ssize(uneven_places));
  const auto resize = [&](View& view, Index rows, Index cols) {
    view = resized_view(view, rows, cols, shape, result.batch_count);
  };

  const bool reduces = is_reduction(operation);
  const bool multiplies = is_product_or_solve(operation);
  const Index m = extent(reduces ? call.a.rows : call.c.rows, shape.m);
  const bool square_output = square(call.c) || (square(call.a) && (!multiplies || square(call.b)));
  const Index n = square_output ? m : extent(call.c.cols, shape.n);
  const Index k = square(call.a) ? m : square(call.b) ? n : extent(call.a.cols, shape.k);
  resize(result.a, m, multiplies ? k : n);
  resize(result.b, operation == mul ? k : m, operation == mul2 ? k : n);
  CheckShape for_output = shape;
  for_output.aligned |= shape.aligned_output;
  result.c = resized_view(result.c, reduces ? 1 : m, n, for_output, result.batch_count);
  return result;
}

}  // namespace ballast::opencl
