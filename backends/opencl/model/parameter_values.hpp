#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "tuning_db/reader/parameters.hpp"

namespace ballast::opencl {

// A kernel variant declares its parameters as a struct of ints, whose static member `specs` gives the name and range of
// each field, in the order of the fields.
template <class Struct>
concept TypedParameters = sizeof(Struct) == Struct::specs.size() * sizeof(int);

// Holds the parameter values of any variant. Tuning files name parameters by strings. The constructor looks those up
// once, so that a call never has to.
class ParameterValues {
 public:
  ParameterValues() = default;

  // Throws if `named` belongs to none of these variants, or lacks one of its variant's parameters.
  ParameterValues(std::span<const tuning::VariantSpec> variants, const tuning::Parameters& named);

  template <TypedParameters Struct>
  ParameterValues(const Struct& typed) : specs_(Struct::specs) {
    static_assert(sizeof(typed) <= sizeof(values_));
    std::memcpy(values_.data(), &typed, sizeof(typed));
  }

  template <TypedParameters Struct>
  [[nodiscard]] Struct as() const {
    Struct typed;
    static_assert(sizeof(typed) <= sizeof(values_));
    std::memcpy(&typed, values_.data(), sizeof(typed));
    return typed;
  }

  // Returns the variant's index in the list that the constructor was given.
  [[nodiscard]] std::size_t variant() const { return variant_; }
  [[nodiscard]] std::span<const tuning::ParameterSpec> specs() const { return specs_; }
  [[nodiscard]] std::span<const int> values() const { return std::span(values_).first(specs_.size()); }

 private:
  std::span<const tuning::ParameterSpec> specs_;
  std::size_t variant_ = 0;
  std::array<int, 14> values_{};
};

}  // namespace ballast::opencl
