#include "core/layout.hpp"

#include <cstring>

#include "core/integers.hpp"
#include "core/view_facts.hpp"

namespace ballast {
namespace {

Index aligned_length(Index length, Type type) {
  const Index bytes = length * bytes_of(type);
  return round_up(bytes, bytes >= 1024 ? 128 : 16) / bytes_of(type);
}

template <std::size_t size>
void copy_strided(const std::byte* from, Index from_stride, std::byte* to, Index to_stride, Index count) {
  constexpr auto step = static_cast<Index>(size);
  for (Index i = 0; i < count; ++i) std::memcpy(to + i * to_stride * step, from + i * from_stride * step, size);
}

void copy_column(const View& from, const View& to, Index j) {
  const Range rows = from.stored_rows(j);
  if (rows.size() == 0) return;
  const std::byte* source = host_address(from, from.position(rows.begin, j));
  std::byte* target = host_address(to, to.position(rows.begin, j));
  const Index size = bytes_of(from.type);
  if (from.packed() || (from.row_stride == 1 && to.row_stride == 1)) {
    std::memcpy(target, source, rows.size() * size);
    return;
  }
  const auto copy = size == 2   ? copy_strided<2>
                    : size == 4 ? copy_strided<4>
                    : size == 8 ? copy_strided<8>
                                : copy_strided<16>;
  copy(source, from.row_stride, target, to.row_stride, rows.size());
}

}  // namespace

View compact_layout(const View& view, Index batch_count) {
  if (runs_along_rows(view)) return compact_layout(view.transposed(), batch_count).transposed();
  View compact = view;
  compact.data = nullptr;
  compact.offset = 0;
  compact.batch_places = nullptr;
  if (view.storage == Storage::band) {
    compact.row_stride = 1;
    compact.col_stride = std::max<Index>(view.lower_band + view.upper_band, 2);
  } else if (!view.packed()) {
    compact.row_stride = view.rows > 1 && view.row_stride == 0 ? 0 : 1;
    compact.col_stride = aligned_length(std::max<Index>(view.rows, 1), view.type);
  }
  const bool shared = batch_count == 1 || view.batch_stride == 0;
  compact.batch_stride = shared ? 0 : aligned_length(footprint(compact).end, view.type);
  return compact;
}

Index compact_bytes(const View& compact, Index batch_count) {
  return footprint(compact, batch_count).end * bytes_of(compact.type);
}

void copy_columns(const View& from, const View& to, Range cols) {
  for (Index j = cols.begin; j < cols.end; ++j) copy_column(from, to, j);
}

void copy_stored(const View& from, const View& to, Index batch_count) {
  if (runs_along_rows(from)) return copy_stored(from.transposed(), to.transposed(), batch_count);
  for (Index item = 0; item < stored_items(from, batch_count); ++item) {
    copy_columns(from.batch_item(item), to.batch_item(item), {0, from.cols});
  }
}

}  // namespace ballast
