// The parameters of the GEMM kernels: their ranges, what they mean on a device, and when they do not fit it.
#pragma once

#include "backends/opencl/model/kernel_family.hpp"

namespace ballast::opencl::gemm {

enum class Variant { portable, cpu, matrix_units, half_units };

std::span<const tuning::VariantSpec> variant_specs();
Variant variant_of(const Parameters& parameters);
Parameters presets(Variant variant);

// Whether the device has the double-precision matrix instruction: NVIDIA, from compute capability 9.0 on.
bool has_matrix_units(const DeviceInfo& device);

// Whether the variant can run in this precision on this device.
bool is_meant_for(Variant variant, Type type, const DeviceInfo& device);

// Parameters as they apply to one precision on one device. docs/gemm.md explains each.
struct Config {
  Config(const Parameters& parameters, Type element_type, const DeviceInfo& device);

  Variant variant;
  Type type;
  Index tile_m;
  Index tile_n = 0;
  Index tile_k;
  Index register_m = 0;
  Index register_n;
  Index stages = 1;
  Index vector_width = 1;  // in elements; for the CPU variant, in real numbers
  Index copy_width = 1;    // elements in one copy from aligned operands
  Index unroll_k = 1;
  Index band_tiles = 1;
  Index groups_per_unit;
  Index slice_cost;
  bool half_tiles = false;
  bool paired_loads = false;

  // With tiles of half the size each way, for products that would leave the device idle.
  [[nodiscard]] Config halved() const;
  [[nodiscard]] Index threads() const;
  [[nodiscard]] Index local_bytes() const;
  [[nodiscard]] std::optional<std::string> misfit(const DeviceInfo& device) const;

 private:
  void fit_to_cpu(const Parameters& parameters, const DeviceInfo& device);
  [[nodiscard]] std::optional<std::string> contradiction() const;
};

}  // namespace ballast::opencl::gemm
