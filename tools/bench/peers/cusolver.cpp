#include "tools/bench/peers/cusolver.hpp"

#include "core/view_facts.hpp"

namespace ballast::tools {
namespace {

enum OtherSlot : std::size_t { vector_slot, info_slot, workspace_slot };

}  // namespace

Cusolver::Cusolver(const OpenclSpace& twin) : matrices_(twin.uuid()), others_(twin.uuid()) {
  call_cuda(library_, "cusolverDnCreate", &handle_);
  call_cuda(library_, "cusolverDnCreateParams", &parameters_);
  others_.reserve(info_slot, sizeof(int));
}

template <class... Arguments>
void Cusolver::call_with_workspace(const std::string& name, Arguments... arguments) {
  std::size_t on_device = 0, on_host = 0;
  // The size query of getrf alone leaves out an argument, the pivots.
  if constexpr (const std::tuple all(arguments...); sizeof...(Arguments) == 7) {
    const auto& [rows, cols, type, a, leading, pivots, sums] = all;
    call_cuda(library_, name + "_bufferSize", handle_, parameters_, rows, cols, type, a, leading, sums, &on_device,
              &on_host);
  } else {
    call_cuda(library_, name + "_bufferSize", handle_, parameters_, arguments..., &on_device, &on_host);
  }
  others_.reserve(workspace_slot, static_cast<Index>(on_device));
  host_workspace_.resize(on_host);
  call_cuda(library_, name, handle_, parameters_, arguments..., others_.buffers()[workspace_slot], on_device,
            host_workspace_.data(), on_host, others_.buffers()[info_slot]);
}

void Cusolver::solve(SolverProblem& problem) {
  // The numbers are values of cudaDataType, cublasFillMode_t, cublasOperation_t and cusolverEigMode_t.
  const int type = problem.type() == Type::float32 ? 0 : 1, lower = 0, plain = 0, with_vectors = 1;
  const signed char all_vectors = 'A';
  const Index n = problem.order();
  others_.reserve(vector_slot, n * Index{sizeof(double)});
  const auto [a, second, third] = matrices_.buffers();
  void *const vector = others_.buffers()[vector_slot], *const info = others_.buffers()[info_slot];

  using enum LapackRoutine;
  const LapackRoutine routine = problem.routine();
  if (routine == getrf || routine == gesv) call_with_workspace("cusolverDnXgetrf", n, n, type, a, n, vector, type);
  if (routine == gesv) {
    call_cuda(library_, "cusolverDnXgetrs", handle_, parameters_, plain, n, n, type, a, n, vector, type, second, n,
              info);
  }
  if (routine == potrf) call_with_workspace("cusolverDnXpotrf", lower, n, type, a, n, type);
  if (routine == geqrf) call_with_workspace("cusolverDnXgeqrf", n, n, type, a, n, type, vector, type);
  if (routine == syevd) call_with_workspace("cusolverDnXsyevd", with_vectors, lower, n, type, a, n, type, vector, type);
  if (routine == gesdd) {
    call_with_workspace("cusolverDnXgesvd", all_vectors, all_vectors, n, n, type, a, n, type, vector, type, second, n,
                        type, third, n, type);
  }
  matrices_.finish();

  const LapackCall call = problem.call(Memory::host, problem.buffers());
  for (const View& result : {call.pivots, call.tau, call.values}) {
    if (result.type != Type::none)
      others_.read(vector, 0, std::span(static_cast<std::byte*>(result.data), n * bytes_of(result.type)));
  }
  int status = 0;
  others_.read(info, 0, std::as_writable_bytes(std::span(&status, 1)));
  *call.info = status;
}

}  // namespace ballast::tools
