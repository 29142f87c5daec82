#include "tools/trial/measure.hpp"

#include <cmath>
#include <ctime>
#include <set>
#include <thread>

#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

// Waits, for up to a second, until this process uses almost no CPU time.
void wait_for_idle_threads() {
  for (int pause = 0; pause < 50; ++pause) {
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    if (std::clock() - before < CLOCKS_PER_SEC / 1000) return;
  }
}

// Collects the samples of one runner. After a failure or a wrong result the runner is "out", and takes no more turns.
class Lane {
 public:
  Lane(const Trial& trial, const Runner& runner, const Effort& effort)
      : trial_(trial), runner_(runner), effort_(effort) {}

  void first_turn(std::set<const Space*>& loaded) {
    unless_out([&] {
      if (!loaded.contains(runner_.space)) trial_.load(*runner_.space);
      loaded.insert(runner_.space);
      timing_.first_seconds = lead(runner_.bind(), true);
    });
  }

  // For a short call, the first run of a turn is only a warm-up. It would otherwise show the cost of waking the device
  // or refilling its caches after another runner.
  void turn(bool judged) {
    constexpr double short_call = 0.01;
    constexpr int short_samples = 4;
    unless_out([&] {
      const std::function<void()> start = runner_.bind();
      const double seconds = lead(start, judged);
      if (seconds > short_call) return samples_.push_back(seconds);
      for (int sample = 0; sample < short_samples; ++sample) {
        if (trial_.drifts()) trial_.reset(*runner_.space);
        samples_.push_back(timed(start, effort_.calls_per_sample));
      }
    });
  }

  [[nodiscard]] bool is_out() const { return timing_.outcome != Timing::Outcome::right; }

  Timing result() {
    if (is_out()) return {timing_.outcome, timing_.reason, timing_.error};
    timing_.summarise(samples_);
    return timing_;
  }

 private:
  template <class Action>
  void unless_out(const Action& action) {
    try {
      if (!is_out()) action();
    } catch (const Error& error) {
      timing_.outcome = error.status() == Status::unsupported ? Timing::Outcome::absent : Timing::Outcome::failed;
      timing_.reason = error.what();
    }
  }

  [[nodiscard]] double timed(const std::function<void()>& start, int calls) const {
    const Stopwatch watch;
    for (int call = 0; call < calls; ++call) start();
    runner_.space->finish();
    return watch.seconds() / calls;
  }

  double lead(const std::function<void()>& start, bool judged) {
    if (judged || trial_.drifts()) trial_.reset(*runner_.space);
    const double seconds = timed(start, 1);
    if (!judged || !runner_.computes) return seconds;
    runner_.before_judging();
    const Verdict verdict = trial_.judge(*runner_.space, runner_.first_index, runner_.rounding);
    timing_.error = std::max(verdict.error, timing_.error);
    if (!verdict.right)
      timing_ = {Timing::Outcome::wrong, fmt::format("the relative error is {:.1e}", verdict.error), verdict.error};
    return seconds;
  }

  const Trial& trial_;
  const Runner& runner_;
  const Effort& effort_;
  Timing timing_;
  std::vector<double> samples_;
};

}  // namespace

std::vector<Timing> measure(const Trial& trial, std::span<const Runner> runners, const Effort& effort) {
  std::vector<Lane> lanes;
  lanes.reserve(runners.size());
  std::set<const Space*> loaded;
  for (const Runner& runner : runners) lanes.emplace_back(trial, runner, effort).first_turn(loaded);

  const Stopwatch watch;
  bool last = false;
  for (int round = 1; !last; ++round) {
    last = (round >= effort.least_rounds && watch.seconds() >= effort.seconds) ||
           std::all_of(lanes.begin(), lanes.end(), std::mem_fn(&Lane::is_out));
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      lanes[index].turn(last);
      if (runners[index].spins_when_idle && !lanes[index].is_out()) wait_for_idle_threads();
    }
  }
  std::vector<Timing> timings;
  timings.reserve(lanes.size());
  for (Lane& lane : lanes) timings.push_back(lane.result());
  return timings;
}

void Timing::summarise(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t last = samples.size() - 1;
  seconds = (samples[last / 2] + samples[last - last / 2]) / 2;
  spread = (samples[last - last / 4] - samples[last / 4]) / seconds;
}

Rate rate_of(const Call& call, double seconds) {
  const double per_giga = 1e-9 / seconds;
  if (is_product_or_solve(call.operation) && call.a.cols > 1 && call.c.cols > 1)
    return {flop_count(call) * per_giga, "GFLOP/s"};
  const Index elements = stored_elements(call.a) + stored_elements(call.b) * (call.writes_b() ? 2 : 1) +
                         stored_elements(call.c) * (reads_output(call) ? 2 : 1);
  return {static_cast<double>(elements * call.batch_count * bytes_of(call.type())) * per_giga, "GB/s"};
}

double geometric_mean(std::span<const double> values) {
  double logarithms = 0;
  for (const double value : values) logarithms += std::log(value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

}  // namespace ballast::tools
