#include "backends/opencl/proof/cases/operands.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast::opencl {
namespace {

template <class Action>
void for_each_position(const View& layout, Index batch_count, const Action& action) {
  for (Index item = 0; item < batch_count; ++item) {
    const View view = layout.batch_item(item);
    for_each_stored(view, [&](Index i, Index j) { action(i, j, view.position(i, j)); });
  }
}

template <class T>
std::span<const T> elements_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

template <class T>
void fill_stored(const View& layout, Index batch_count, const Fill& fill, T* data) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  for_each_position(layout, batch_count, [&](Index i, Index j, Index position) {
    Scalar value = !fill || (i == j && layout.unit_diagonal) ? Scalar(nan, nan) : fill(i, j);
    if (i == j && layout.structure == Structure::hermitian) value.imag(nan);
    data[position] = scalar_as<T>(value);
  });
}

template <class T>
std::optional<std::size_t> first_mismatch(std::span<const T> expected, std::span<const T> actual, double margin) {
  for (std::size_t at = 0; at < expected.size(); ++at) {
    const bool same_bytes =
        std::ranges::equal(std::as_bytes(expected.subspan(at, 1)), std::as_bytes(actual.subspan(at, 1)));
    if (!same_bytes && !(static_cast<double>(std::abs(widened(expected[at]) - widened(actual[at]))) <= margin))
      return at;
  }
  return std::nullopt;
}

template <class T>
std::string value_text(T value) {
  if constexpr (is_complex(type_of<T>)) {
    return fmt::format("{}{:+}i", value.real(), value.imag());
  } else {
    return fmt::format("{}", widened(value));
  }
}

}  // namespace

Operand::Operand(const View& layout, Index batch_count, Role role, const Fill& fill)
    : layout_(layout), batch_count_(batch_count) {
  if (layout.type == Type::none) return;
  const Range used = footprint(layout, batch_count);
  bytes_.assign(std::max<Index>(used.begin + used.end, 1) * bytes_of(layout.type),
                role == Role::output ? guard_byte : nan_byte);
  if (layout.type == Type::int64) return;
  visit_stored_type(layout.type,
                    [&]<class T>(T) { fill_stored(layout, batch_count, fill, reinterpret_cast<T*>(bytes_.data())); });
}

View Operand::view() {
  View view = layout_;
  view.memory = Memory::host;
  view.data = bytes_.data();
  return view;
}

std::string Operand::name_position(Index position) const {
  std::string name = "memory outside the output";
  for_each_position(layout_, batch_count_, [&](Index i, Index j, Index at) {
    if (at == position) name = fmt::format("element ({}, {})", i, j);
  });
  return name;
}

std::optional<std::string> Operand::difference(std::span<const std::byte> actual, double tolerance) const {
  if (std::memcmp(actual.data(), bytes_.data(), bytes_.size()) == 0) return std::nullopt;
  const auto compare = [&]<class T>(T) -> std::optional<std::string> {
    const auto wanted = elements_of<T>(bytes_), got = elements_of<T>(actual);
    double largest = 0;
    if (tolerance > 0) {
      for_each_position(layout_, batch_count_, [&](Index, Index, Index at) {
        largest = std::max(largest, static_cast<double>(std::abs(widened(wanted[at]))));
      });
    }
    const auto at = first_mismatch(wanted, got, tolerance * largest * epsilon_of(layout_.type));
    if (!at) return std::nullopt;
    return fmt::format("{} is {}, not {}", name_position(static_cast<Index>(*at)), value_text(got[*at]),
                       value_text(wanted[*at]));
  };
  return layout_.type == Type::int64 ? compare(Index{}) : visit_stored_type(layout_.type, compare);
}

}  // namespace ballast::opencl
