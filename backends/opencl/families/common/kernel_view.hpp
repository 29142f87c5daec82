// The host's side of kernels/view.cl and kernels/chunk.cl.
#pragma once

#include <cstdint>

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

// A view as kernels take it, by value; view.cl gives the meaning of each field.
struct KernelView {
  KernelView(const View& view, PlanBuilder& builder);

  Index offset, row_stride, col_stride, batch_stride, batch_list;
  Index rows, cols;
  Index below, above;
  std::int32_t row_curve = 0, col_curve = 0;
  std::int32_t structure, conjugate, unit_diagonal;
  std::int32_t along_rows;
};

// A switch as a kernel's `int`.
constexpr std::int32_t as_flag(bool value) { return value ? 1 : 0; }

// The elements that one access moves: on a wide path, as many as the parameter vector_bytes holds.
Index chunk_width(Index vector_bytes, Type type, bool wide);

// Whether the elements of each column are neighbours in memory, as wide accesses need.
bool has_solid_columns(const View& view);

// Whether those columns also start where this device can make a wide access.
bool suits_wide_access(const View& view, Index batch_count, Index vector_bytes, const DeviceInfo& device);

// The program of a kernel file that works in chunks of `width` elements.
Program chunk_program(const char* file, Type type, const ParameterValues& parameters, Index width,
                      const DeviceInfo& device);

}  // namespace ballast::opencl
