#pragma once

#include <array>
#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "backends/opencl/proof/ladder.hpp"

namespace ballast::opencl {

struct ProvenKernel {
  Program program;
  std::string_view name;
  std::optional<Programs::KernelLease> object{};  // It is made at the first launch.
};

struct ProvenPlan : Plan {
  std::vector<ProvenKernel*> kernels;  // There is one for each step. They last until the ladder's generation changes.
};

// Remembers what the ladder has proven, so that a repeated call finds its parameters and kernels by an integer key,
// with no lock, string or allocation. It forgets everything when the ladder's generation changes. One thread uses it at
// a time.
class ProvenKernels {
 public:
  ProvenKernels(Device& device, Ladder& ladder) : device_(device), ladder_(ladder) {}

  // Plans a call on device buffers into `plan`, with no kernel that the self-check has not run in this process. It runs
  // the checks that are missing, and throws LadderExhausted if no parameters pass.
  void make_plan(const Call& call, ProvenPlan& plan);

  // The ladder's generation when the latest plan was made.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  // One form of call, proven on one path.
  struct Record {
    Choice choice;
    std::list<ProvenKernel> kernels{};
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
  bool find_kernels(ProvenPlan& plan);
  void forget();

  Device& device_;
  Ladder& ladder_;
  std::uint64_t generation_ = 0;
  std::vector<Record> records_;
  std::array<std::optional<std::size_t>, rung_count> any_record_of_rung_{};
  std::unordered_map<Key, std::size_t, KeyHash> record_of_key_;
};

}  // namespace ballast::opencl
