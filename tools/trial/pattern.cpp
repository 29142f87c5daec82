#include "tools/trial/pattern.hpp"

#include <cmath>
#include <cstring>
#include <map>
#include <random>

#include "core/types.hpp"

namespace ballast::tools {

const Pattern& Pattern::of(Type type, std::size_t slot) {
  static std::map<std::pair<Type, std::size_t>, Pattern> made;
  return made.try_emplace({type, slot}, type, slot).first->second;
}

Pattern::Pattern(Type type, std::size_t slot) : type_(type), bytes_(period * bytes_of(type)) {
  std::mt19937_64 random(slot);
  std::uniform_real_distribution<double> part(-1, 1);
  visit_stored_type(type, [&]<class T>(T) {
    for (Index i = 0; i < period; ++i) {
      const T value = scalar_as<T>({part(random), part(random)});
      std::memcpy(&bytes_[i * sizeof(T)], &value, sizeof(T));
    }
  });
}

Exact Pattern::at(Index position) const { return decode(type_, &bytes_[position % period * bytes_of(type_)]); }

void Pattern::fill(Space& space, void* buffer, Index elements) const {
  const Index total = elements * bytes_of(type_);
  Index filled = std::min<Index>(total, std::ssize(bytes_));
  space.write(buffer, 0, std::span(bytes_).first(filled));
  for (; filled < total; filled *= 2) space.repeat(buffer, filled, std::min(filled, total - filled));
}

Exact decode(Type type, const std::byte* element) {
  return visit_stored_type(type, [&]<class T>(T value) {
    std::memcpy(static_cast<void*>(&value), element, sizeof(T));
    return Exact(std::real(widened(value)), std::imag(widened(value)));
  });
}

std::vector<std::byte> encode(Type type, Scalar value) {
  return visit_stored_type(type, [&]<class T>(T) {
    const T narrowed = scalar_as<T>(value);
    const auto bytes = std::as_bytes(std::span(&narrowed, 1));
    return std::vector(bytes.begin(), bytes.end());
  });
}

Exact pattern_element(const View& view, Index i, Index j) {
  const bool triangular = view.structure == Structure::triangular;
  const bool hermitian = view.structure == Structure::hermitian;
  if (triangular && i == j) return view.unit_diagonal ? 1 : heavy_diagonal(view);
  bool conjugate = view.conjugate;
  if (!view.stored_rows(j).contains(i)) {
    if (triangular || view.structure == Structure::general || !view.stored_rows(i).contains(j)) return 0;
    std::swap(i, j);
    conjugate = conjugate != hermitian;
  }
  const Exact value = static_cast<const Pattern*>(view.data)->at(view.position(i, j));
  if (hermitian && i == j) return value.real();
  return conjugate ? std::conj(value) : value;
}

double heavy_diagonal(const View& triangle) { return 3 * std::ceil(std::sqrt(static_cast<double>(triangle.rows))); }

}  // namespace ballast::tools
