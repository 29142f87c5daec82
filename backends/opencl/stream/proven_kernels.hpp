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
  std::optional<Programs::KernelLease> object{};  // The kernel object is created at the first launch.
};

struct ProvenPlan : Plan {
  std::vector<ProvenKernel*> kernels;  // Each step has one. They are valid until the ladder's generation changes.
};

// Caches the parameters and kernels that have passed the self-check, so that a repeated call finds them by an integer
// key, with no lock, string or allocation. The cache is cleared when the ladder's generation changes. Only one thread
// may use it at a time.
class ProvenKernels {
 public:
  ProvenKernels(Device& device, Ladder& ladder) : device_(device), ladder_(ladder) {}

  // Plans a call on device buffers into `plan`, using only kernels that the self-check has run in this process. It runs
  // any missing checks, and throws LadderExhausted if no parameters pass.
  void make_plan(const Call& call, ProvenPlan& plan);

  // Returns the generation that the ladder had when the latest plan was made.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  // Records that one form of call has passed the self-check on one path.
  struct Record {
    Choice choice;
    std::list<ProvenKernel> kernels{};
  };

  struct Key {
    Form form;
    std::uint64_t ladder_and_path;

    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  // The ladder has a current rung (a set of parameters) for each family, precision and shape class.
  static constexpr std::size_t type_count = static_cast<std::size_t>(Type::int64) + 1;
  static constexpr std::size_t ladder_count =
      tuning::all_families.size() * type_count * tuning::all_shape_classes.size();

  Choice choose(const RoutedCall& routed);
  bool find_kernels(ProvenPlan& plan);
  void forget();

  Device& device_;
  Ladder& ladder_;
  std::uint64_t generation_ = 0;
  std::vector<Record> records_;
  std::array<std::optional<std::size_t>, ladder_count> any_record_of_ladder_{};
  std::unordered_map<Key, std::size_t, KeyHash> record_of_key_;
};

}  // namespace ballast::opencl
