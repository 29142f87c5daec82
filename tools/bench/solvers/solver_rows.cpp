#include "tools/bench/solvers/solver_rows.hpp"

#include <numeric>

#include "backends/lapack/probe/prober.hpp"
#include "tools/bench/peers/cusolver.hpp"
#include "tools/bench/rows.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// `call` solves the problem once, and returns the seconds that count. The last result is checked.
Timing time_calls(SolverProblem& problem, const std::function<double()>& call, double seconds, bool builds_kernels) {
  constexpr std::size_t least_samples = 5;
  constexpr double long_seconds = 2;
  try {
    const auto sample = [&] {
      problem.reset();
      return call();
    };
    Timing timing{.first_seconds = sample()};
    // A library that builds nothing gains little from the warm-up of a long call.
    std::vector<double> samples;
    if (!builds_kernels && timing.first_seconds > 2 * long_seconds) samples.push_back(timing.first_seconds);
    const auto total = [&] { return std::reduce(samples.begin(), samples.end()); };
    while (total() < seconds || (samples.size() < least_samples && total() < long_seconds)) samples.push_back(sample());
    problem.check();
    timing.summarise(samples);
    return timing;
  } catch (const lapack::WrongResult& wrong) {
    return {Timing::Outcome::wrong, wrong.what()};
  } catch (const Error& error) {
    return {Timing::Outcome::failed, error.what()};
  }
}

double time_on_device(SolverProblem& problem, Space& device, bool counts_copies, const std::function<void()>& solve) {
  const Stopwatch with_copies;
  problem.upload(device);
  const Stopwatch alone;
  solve();
  const double seconds = alone.seconds();
  problem.download(device);
  return counts_copies ? with_copies.seconds() : seconds;
}

Timing time_ballast(Lineup& lineup, const Setup& setup, SolverProblem& problem, double seconds) {
  const OpenedBackend& library = lineup.library(setup);
  const auto call = [&] {
    if (!setup.on_device()) {
      const Stopwatch watch;
      library.run(problem.call(Memory::host, problem.buffers()));
      return watch.seconds();
    }
    OpenclSpace& device = lineup.device_space();
    return time_on_device(problem, device, false, [&] {
      LapackCall there = problem.call(Memory::opencl, device.buffers());
      there.queue = device.abi_queue();
      library.run(there);
      device.finish();
    });
  };
  const auto calls_elsewhere = [&] {
    json calls = library.report().at("calls");
    calls.erase(setup.backend);
    return calls;
  };
  const json before = calls_elsewhere();
  Timing timing = time_calls(problem, call, seconds, true);
  if (setup.backend == "auto" || calls_elsewhere() == before) return timing;
  return {Timing::Outcome::failed, "the report counts a call outside " + setup.backend};
}

}  // namespace

json measure_solver(Lineup& lineup, const Setup& setup, const Job& job, bool with_cusolver, double seconds) {
  SolverProblem problem(job);
  const auto to_json = [&](const std::string& name, const Timing& timing) {
    json result = timing_json(name, timing, [&](double time) { return problem.flops() / time * 1e-9; });
    result.erase("error");
    return result;
  };
  const Timing ours = time_ballast(lineup, setup, problem, seconds);
  json row = job_row(job, to_json("Ballast", ours));
  if (!with_cusolver) return row;
  Cusolver& peer = lineup.cusolver();
  const auto call = [&] {
    return time_on_device(problem, peer.space(), !setup.on_device(), [&] { peer.solve(problem); });
  };
  add_peer(row, to_json(peer_title("cusolver"), time_calls(problem, call, seconds, false)));
  return row;
}

}  // namespace ballast::tools
