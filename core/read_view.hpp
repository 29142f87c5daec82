// The descriptors of BLAS and LAPACK calls share these checks. They are inline, as every small call goes through them.
#pragma once

#include <algorithm>
#include <string_view>

#include "core/abi_struct.hpp"
#include "core/read_batch.hpp"

namespace ballast {

// These two functions are kept out of line, so that the checks are small enough to be inlined.
[[noreturn, gnu::noinline]] inline void refuse_unknown(std::string_view owner, std::string_view field,
                                                       std::uint32_t value) {
  throw Error(Status::unsupported, "{}: unknown {} {}", owner, field, value);
}
[[noreturn, gnu::noinline]] inline void refuse(std::string_view owner, std::string_view rule) {
  throw Error(Status::invalid, "{}: {}", owner, rule);
}

template <class Enum>
Enum known(std::uint32_t value, Enum last, std::string_view owner, std::string_view field) {
  if (value > static_cast<std::uint32_t>(last)) refuse_unknown(owner, field, value);
  return static_cast<Enum>(value);
}

inline void require(bool holds, std::string_view owner, std::string_view rule) {
  if (!holds) refuse(owner, rule);
}

inline View read_view(const ballast_view* given, std::string_view name, Index batch_count, Access access) {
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

inline void require_shape(const View& view, std::string_view name, Index rows, Index cols) {
  if (view.rows == rows && view.cols == cols) return;
  throw Error(Status::invalid, "{} is {}x{}, but the other operands need {}x{}", name, view.rows, view.cols, rows,
              cols);
}

inline ballast_queue check_queue(const ballast_queue* given) {
  const ballast_queue queue = read_request(given, "the queue of a call on device buffers");
  require(queue.queue != nullptr, "queue", "its command queue is null");
  require(queue.wait_count == 0 || queue.wait_events != nullptr, "queue", "wait_events is null");
  return queue;
}

}  // namespace ballast
