#include "backends/opencl/families/common/kernel_view.hpp"

#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

// A CPU loads vectors from any address, and a buffer over the host's memory may start at any.
bool needs_aligned_chunks(const DeviceInfo& device) { return device.identity.kind != DeviceKind::cpu; }

}  // namespace

KernelView::KernelView(const View& view, Index list)
    : offset(view.offset),
      row_stride(view.row_stride),
      col_stride(view.col_stride),
      batch_stride(view.batch_stride),
      batch_list(list),
      rows(view.rows),
      cols(view.cols),
      below(view.storage == Storage::band ? view.lower_band : view.rows),
      above(view.storage == Storage::band ? view.upper_band : view.cols),
      structure(static_cast<std::int32_t>(view.structure)),
      conjugate(as_flag(view.conjugate)),
      unit_diagonal(as_flag(view.unit_diagonal)),
      along_rows(as_flag(runs_along_rows(view))) {
  if (view.structure != Structure::general) (view.upper ? below : above) = 0;
  if (!view.packed()) return;
  // A line is a packed column or row. If the lines grow, line l starts at l (l + 1) / 2. If they shrink, it starts that
  // many elements before l full-length lines would end.
  const bool by_columns = view.storage == Storage::packed_columns;
  const bool lines_grow = view.upper == by_columns;
  (by_columns ? row_stride : col_stride) = 1;
  (by_columns ? col_stride : row_stride) = lines_grow ? 0 : view.rows;
  (by_columns ? col_curve : row_curve) = lines_grow ? 1 : -1;
}

Index chunk_width(Index vector_bytes, Type type, bool wide) {
  constexpr Index longest_vector = 16;  // OpenCL C has no longer vector type.
  return wide ? std::clamp<Index>(vector_bytes / bytes_of(type), 1, longest_vector) : 1;
}

bool has_solid_columns(const View& view) {
  return view.storage == Storage::full && view.row_stride == 1 && view.rows > 1;
}

bool suits_wide_access(const View& view, Index batch_count, Index vector_bytes, const DeviceInfo& device) {
  const Index width = chunk_width(vector_bytes, view.type, true);
  const bool aligned = view.offset % width == 0 && items_are_aligned(view, batch_count, width) &&
                       (view.cols == 1 || view.col_stride % width == 0);
  return width > 1 && has_solid_columns(view) && (aligned || !needs_aligned_chunks(device));
}

Program chunk_program(const char* file, Type type, const ParameterValues& parameters, Index width,
                      const DeviceInfo& device) {
  Program program({"view.cl", "chunk.cl", file}, type, parameters);
  program.define("width", width)
      .define("chunk_reals", is_complex(type) ? 2 * width : width)
      .define("chunks_aligned", as_flag(needs_aligned_chunks(device)))
      .accessing_aligned(needs_aligned_chunks(device) ? width : 1);
  return program;
}

}  // namespace ballast::opencl
