// This is the host-side counterpart of kernels/view.cl and kernels/chunk.cl.
#pragma once

#include <cstdint>

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

// Kernels take a view by value in this layout. view.cl explains the fields.
struct KernelView {
  static constexpr Index no_list = -1;

  KernelView(const View& view, PlanBuilder& builder) : KernelView(view, builder.batch_list(view)) {}
  KernelView(const View& view, Index list);

  Index offset, row_stride, col_stride, batch_stride, batch_list;
  Index rows, cols;
  Index below, above;
  std::int32_t row_curve = 0, col_curve = 0;
  std::int32_t structure, conjugate, unit_diagonal;
  std::int32_t along_rows;
};

// Converts a bool to the `int` that a kernel takes.
constexpr std::int32_t as_flag(bool value) { return value ? 1 : 0; }

// Returns how many elements one access moves: as many as fit in `vector_bytes` on a wide (vectorised) path, or else 1.
Index chunk_width(Index vector_bytes, Type type, bool wide);

// Returns whether each column is contiguous in memory, as vector accesses require.
bool has_solid_columns(const View& view);

// Returns whether the columns are contiguous and also aligned as this device's vector accesses require.
bool suits_wide_access(const View& view, Index batch_count, Index vector_bytes, const DeviceInfo& device);

// Returns the program for a kernel file that loads and stores chunks of `width` elements.
Program chunk_program(const char* file, Type type, const ParameterValues& parameters, Index width,
                      const DeviceInfo& device);

}  // namespace ballast::opencl
