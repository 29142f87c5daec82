// This file lists the GEMM variants. A new one needs a declaration and an entry here.
#include <algorithm>

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

extern const Variant bulk_units_variant;
extern const Variant warp_units_variant;
extern const Variant matrix_units_variant;
extern const Variant cpu_variant;

namespace {

constexpr std::array listed_variants{&bulk_units_variant,   &half_units_variant, &warp_units_variant,
                                     &matrix_units_variant, &integer_variant,    &cpu_variant,
                                     &portable_variant};

}  // namespace

std::span<const Variant* const> all_variants() { return listed_variants; }

std::span<const tuning::VariantSpec> variant_specs() {
  static const auto specs = [] {
    std::array<tuning::VariantSpec, listed_variants.size()> all;
    std::ranges::transform(listed_variants, all.begin(), &Variant::spec);
    return all;
  }();
  return specs;
}

}  // namespace ballast::opencl::gemm
