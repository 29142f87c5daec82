#include "core/parallel_copy.hpp"

#include "core/integers.hpp"
#include "core/layout.hpp"
#include "core/view_facts.hpp"

namespace ballast {

void copy_in_parallel(const View& from, const View& to, ThreadPool& threads) noexcept {
  if (runs_along_rows(from)) return copy_in_parallel(from.transposed(), to.transposed(), threads);
  constexpr Index part_bytes = Index{256} << 10;
  // A thread takes about as long to wake as a part takes to copy, so one is woken only for this many.
  constexpr Index parts_per_thread = 2;
  const Index width = divide_up(part_bytes, from.rows * bytes_of(from.type));
  const auto copy_part = [&](Index part) {
    copy_columns(from, to, {part * width, std::min((part + 1) * width, from.cols)});
  };
  threads.for_each(divide_up(from.cols, width), std::cref(copy_part), parts_per_thread);
}

}  // namespace ballast
