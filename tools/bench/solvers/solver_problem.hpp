#pragma once

#include "ballast/lapack_call.hpp"
#include "tools/bench/suites.hpp"
#include "tools/trial/space.hpp"

namespace ballast::tools {

// Holds one square LAPACK problem of the suite `solves` in host memory: its inputs, and room for its results.
//
// The first buffer is a, which also receives eigenvectors. The second is the identity, for gesv, or else u. The third
// is vt.
class SolverProblem {
 public:
  explicit SolverProblem(const Job& job);

  [[nodiscard]] LapackRoutine routine() const { return routine_; }
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] Index order() const { return order_; }
  [[nodiscard]] double flops();
  [[nodiscard]] const Buffers& buffers() const { return results_.buffers(); }

  // Returns the call on these buffers. Its vectors and `info` are always this object's.
  [[nodiscard]] LapackCall call(Memory memory, const Buffers& buffers);

  // Makes `buffers()` hold the inputs again.
  void reset();
  // These two copy between `buffers()` and a device.
  void upload(Space& device) const;
  void download(Space& device) const;
  // Throws unless `buffers()` and the vectors hold a right result.
  void check();

 private:
  [[nodiscard]] std::span<std::byte> matrix(const Space& host, std::size_t slot) const;

  LapackRoutine routine_;
  Type type_;
  Index order_;
  std::size_t input_count_, result_count_;
  HostSpace inputs_, results_;
  std::vector<Index> pivots_;
  std::vector<std::byte> numbers_;  // This is tau, or the values.
  Index info_ = 0;
};

}  // namespace ballast::tools
