#pragma once

#include <array>
#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "backends/opencl/proof/ladder.hpp"

namespace ballast::opencl {

// Remembers what the ladder has proven, so that a repeated call finds its parameters and kernels by an integer key,
// with no lock, string or allocation. It forgets everything when the ladder's generation changes. One thread uses it at
// a time.
class ProvenKernels {
 public:
  ProvenKernels(Device& device, Ladder& ladder) : device_(device), ladder_(ladder) {}

  // Plans a call on device buffers into `plan`, with no kernel that the self-check has not run in this process. It runs
  // the checks that are missing, and throws LadderExhausted if no parameters pass.
  void make_plan(const Call& call, Plan& plan);

  // The kernel object for a step of the latest plan.
  const compute::kernel& kernel_of(std::size_t index, const Step& step);

 private:
  struct Kernel {
    Program program;
    std::string_view name;
    std::optional<Programs::KernelLease> object{};
  };

  // One form of call, proven on one path.
  struct Record {
    Choice choice;
    std::list<Kernel> kernels{};
  };

  struct Key {
    Form form;
    std::uint64_t rung_and_path;

    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  // The ladder has parameters for each family, precision and shape class.
  static constexpr std::size_t type_count = static_cast<std::size_t>(Type::int64) + 1;
  static constexpr std::size_t rung_count = tuning::all_families.size() * type_count * tuning::all_shape_classes.size();

  Choice choose(const RoutedCall& routed);
  bool find_kernels(const Plan& plan);
  void forget();

  Device& device_;
  Ladder& ladder_;
  std::uint64_t generation_ = 0;
  std::vector<Record> records_;
  std::array<std::optional<std::size_t>, rung_count> any_record_of_rung_{};
  std::unordered_map<Key, std::size_t, KeyHash> record_of_key_;
  std::vector<Kernel*> planned_;  // One for each step of the latest plan.
};

}  // namespace ballast::opencl
