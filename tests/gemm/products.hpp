// Products of any size and form for the GEMM tests, and devices that exist only as limits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/opencl/families/gemm/ways.hpp"
#include "backends/opencl/model/plan.hpp"
#include "core/log.hpp"
#include "tests/support/paper_gpus.hpp"
#include "tests/support/portable_chooser.hpp"

namespace ballast::test {

using opencl::CheckShape;
using opencl::DeviceInfo;
using opencl::Parameters;

using VariantName = std::string_view;

Parameters gemm_presets(VariantName variant);
opencl::ParameterValues gemm_values(const Parameters& parameters);

// A product without data, with padded columns. `layout` has a letter for A and one for B: N, T or C.
Call product(Type type, const CheckShape& shape, std::string_view layout = "NN",
             Structure structure = Structure::general, bool upper = false, Index batch_count = 1);

// The same with a Hermitian A, or B, in full storage. Its order is m, or n.
Call mirrored_product(Type type, const CheckShape& shape, bool is_b, bool upper);

// The production plan; `way` overrides the one that the sizes lead to.
opencl::Plan gemm_plan(const Call& call, const Parameters& parameters, const DeviceInfo& device,
                       std::optional<opencl::gemm::Way> way = {});

inline Log stderr_log() { return {LogLevel::warn, {}}; }

DeviceInfo gpu_like(tuning::Vendor vendor, std::string name = "", std::string architecture = "");
DeviceInfo h100_like();
DeviceInfo cpu_like(std::string name, Index cores, Index vector_bytes);

struct ShippedSet {
  DeviceInfo device;
  Type type;
  Parameters parameters;
};

// Each different set of parameters that the shipped files give some device for its own arithmetic, and the last rung's.
std::vector<ShippedSet> shipped_sets();

}  // namespace ballast::test
