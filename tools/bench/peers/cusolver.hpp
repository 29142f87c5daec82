#pragma once

#include "tools/bench/peers/cuda_space.hpp"
#include "tools/bench/solvers/solver_problem.hpp"

namespace ballast::tools {

// Runs cuSOLVER's 64-bit interface on the same physical device as `twin`. The constructor throws if it cannot.
class Cusolver {
 public:
  explicit Cusolver(const OpenclSpace& twin);

  [[nodiscard]] Space& space() { return matrices_; }
  // Solves the problem that is in `space()`, and waits. Its vectors and `info` are returned to host memory. The
  // workspace is kept for the next call.
  void solve(SolverProblem& problem);

 private:
  // Calls a routine whose last arguments are its workspaces and `info`. The others are those of its size query.
  template <class... Arguments>
  void call_with_workspace(const std::string& name, Arguments... arguments);

  CudaSpace matrices_;
  CudaSpace others_;
  std::vector<std::byte> host_workspace_;
  SharedLibrary library_{KnownLibrary::cusolver};
  void* handle_ = nullptr;
  void* parameters_ = nullptr;
};

}  // namespace ballast::tools
