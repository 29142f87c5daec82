#include "tools/bench/solvers/solver_problem.hpp"

#include <map>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/probe.hpp"
#include "backends/reference/lapack/host_primitives.hpp"
#include "core/lapack_work.hpp"
#include "core/os/threads.hpp"
#include "tools/trial/pattern.hpp"

namespace ballast::tools {
namespace {

LapackRoutine routine_named(std::string_view stem) {
  using enum LapackRoutine;
  const std::map<std::string_view, LapackRoutine> routines{{"getrf", getrf}, {"potrf", potrf}, {"gesv", gesv},
                                                           {"geqrf", geqrf}, {"syevd", syevd}, {"gesdd", gesdd}};
  return routines.at(stem);
}

}  // namespace

SolverProblem::SolverProblem(const Job& job)
    : routine_(routine_named(std::string_view(job.routine).substr(1))),
      type_(job.routine.starts_with('s') ? Type::float32 : Type::float64),
      order_(job.order),
      input_count_(routine_ == LapackRoutine::gesv ? 2 : 1),
      result_count_(routine_ == LapackRoutine::gesdd ? 3 : input_count_),
      pivots_(order_),
      numbers_(order_ * bytes_of(type_)) {
  const Index size = bytes_of(type_);
  for (std::size_t slot = 0; slot < result_count_; ++slot) results_.reserve(slot, order_ * order_ * size);
  for (std::size_t slot = 0; slot < input_count_; ++slot) inputs_.reserve(slot, order_ * order_ * size);
  const auto set_diagonal = [&](std::size_t slot, double value) {
    const std::vector<std::byte> element = encode(type_, value);
    for (Index i = 0; i < order_; ++i) inputs_.write(inputs_.buffers()[slot], i * (order_ + 1) * size, element);
  };
  Pattern::of(type_, 0).fill(inputs_, inputs_.buffers()[0], order_ * order_);
  if (routine_ == LapackRoutine::potrf) set_diagonal(0, static_cast<double>(order_));
  if (routine_ != LapackRoutine::gesv) return;
  std::ranges::fill(matrix(inputs_, 1), std::byte{0});
  set_diagonal(1, 1);
}

double SolverProblem::flops() { return work_of(call(Memory::host, buffers())).flops; }

std::span<std::byte> SolverProblem::matrix(const Space& host, std::size_t slot) const {
  return {static_cast<std::byte*>(host.buffers()[slot]), order_ * numbers_.size()};
}

LapackCall SolverProblem::call(Memory memory, const Buffers& buffers) {
  const auto square = [&](std::size_t slot) {
    return dense_view(type_, memory, buffers[slot], order_, order_, order_);
  };
  const View numbers = dense_view(type_, Memory::host, numbers_.data(), order_, 1, order_);
  LapackCall call{.routine = routine_, .a = square(0), .info = &info_};
  using enum LapackRoutine;
  if (routine_ == getrf || routine_ == gesv)
    call.pivots = dense_view(Type::int64, Memory::host, pivots_.data(), order_, 1, order_);
  if (routine_ == gesv) call.b = square(1);
  if (routine_ == potrf || routine_ == syevd) call.a = lapack::lower_hermitian(call.a);
  if (routine_ == geqrf) call.tau = numbers;
  if (routine_ == syevd || routine_ == gesdd) {
    call.values = numbers;
    call.u = square(routine_ == syevd ? 0 : 1);
  }
  if (routine_ == gesdd) call.vt = square(2);
  return call;
}

void SolverProblem::reset() {
  for (std::size_t slot = 0; slot < input_count_; ++slot) results_.write(buffers()[slot], 0, matrix(inputs_, slot));
  std::ranges::fill(pivots_, 0);
  std::ranges::fill(numbers_, std::byte{0});
}

void SolverProblem::upload(Space& device) const {
  for (std::size_t slot = 0; slot < result_count_; ++slot) device.reserve(slot, std::ssize(matrix(results_, slot)));
  for (std::size_t slot = 0; slot < input_count_; ++slot)
    device.write(device.buffers()[slot], 0, matrix(results_, slot));
  device.finish();
}

// An SVD leaves nothing of use in a.
void SolverProblem::download(Space& device) const {
  for (std::size_t slot = routine_ == LapackRoutine::gesdd ? 1 : 0; slot < result_count_; ++slot)
    device.read(device.buffers()[slot], 0, matrix(results_, slot));
}

void SolverProblem::check() {
  if (info_ != 0) throw lapack::WrongResult(Status::failed, "info is {}", info_);
  ThreadPool threads(usable_cores());
  reference::HostPrimitives host(&threads);
  const LapackCall solved = call(Memory::host, buffers());
  lapack::Work work{.a = {solved.a}, .b = {solved.b}, .u = {solved.u}, .vt = {solved.vt}};
  for (Index i = 0; i < solved.pivots.rows; ++i) work.pivots.push_back(pivots_[i] - 1);
  if (solved.tau.type != Type::none) work.tau = lapack::read(host, solved.tau);
  if (solved.values.type != Type::none) work.values = lapack::read_real(host, solved.values);
  lapack::probe(host, host, call(Memory::host, inputs_.buffers()), work);
}

}  // namespace ballast::tools
