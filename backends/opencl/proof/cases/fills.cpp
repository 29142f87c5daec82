#include "backends/opencl/proof/cases/fills.hpp"

#include <bit>
#include <random>

namespace ballast::opencl {

Fill integers(unsigned seed, int largest) {
  return [random = std::minstd_rand(seed), largest](Index, Index) mutable {
    const auto bits = static_cast<int>(random());
    const auto part = [&](int field) { return (field & 1) == 0 ? 1 + field / 2 % largest : -1 - field / 2 % largest; };
    return Scalar(part(bits & 0x7fff), part(bits >> 15 & 0x7fff));
  };
}

Fill signs(unsigned seed) {
  return [ones = integers(seed, 1)](Index i, Index j) { return Scalar(ones(i, j).real()); };
}

Fill full_mantissas(unsigned seed) {
  return [random = std::mt19937_64(seed)](Index, Index) mutable {
    const auto part = [&] { return static_cast<double>(static_cast<Index>(random()) >> 10 | 1) * 0x1p-53; };
    return Scalar{part(), part()};
  };
}

Scalar zeros(Index /*i*/, Index /*j*/) { return 0; }

Fill one_in_each_row(const View& view, Fill value) {
  return [cols = view.cols, value = std::move(value)](Index i, Index j) { return i % cols == j ? value(i, j) : 0; };
}

Fill one_in_each_column(const View& view, Fill value) {
  return [rows = view.rows, value = std::move(value)](Index i, Index j) {
    return rows - 1 - j % rows == i ? value(i, j) : 0;
  };
}

Fill right_permutation(const View& view) {
  if (view.dense()) return one_in_each_column(view, signs(5));
  return [value = signs(5)](Index i, Index j) { return i == j ? value(i, j) : 0; };
}

Fill scaled(Fill fill, double factor) {
  return [fill = std::move(fill), factor](Index i, Index j) { return fill(i, j) * factor; };
}

Fill dominant(const View& view, Fill diagonal, Fill rest) {
  const auto terms =
      static_cast<std::uint64_t>(view.storage == Storage::band ? view.lower_band + view.upper_band : view.rows);
  rest = scaled(std::move(rest), 1 / static_cast<double>(std::bit_ceil(4 * terms)));
  return [diagonal = std::move(diagonal), rest = std::move(rest)](Index i, Index j) {
    return i == j ? diagonal(i, j) : rest(i, j);
  };
}

Fill with_peak(Fill fill, Range rows, Scalar peak) {
  return [=, fill = std::move(fill)](Index i, Index j) { return rows.contains(i) ? peak : fill(i, j); };
}

}  // namespace ballast::opencl
