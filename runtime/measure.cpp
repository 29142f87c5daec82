#include "runtime/measure.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/work.hpp"

namespace ballast::host {
namespace {

struct Sample {
  double flops = 0;
  double bytes = 0;
  double seconds = 0;
  double first_seconds = 0;
};

// Times products of matrices that are filled with ones. All products reuse the same memory.
template <class Real>
class Products {
 public:
  Products(const RunCall& run, Effort effort) : run_(run), effort_(effort) {}

  // The first run builds kernels, touches pages and wakes threads, so it is timed separately. Noise only adds time, so
  // the fastest later run counts. Timing stops once a second run comes close to it, or the time budget is spent.
  Sample time(Index edge, Index depth) {
    const Call call = product(edge, depth);
    const double first_seconds = seconds_of(call);
    const bool brief = effort_ == Effort::brief;
    std::vector<double> times{seconds_of(call)};
    for (double spent = times[0]; times.size() < 2 || spent < (brief ? 0.05 : 0.3);) {
      spent += times.emplace_back(seconds_of(call));
      std::ranges::sort(times);
      if (times.size() >= (brief ? 3U : 10U) && times[1] < 1.1 * times[0]) break;
    }
    if (std::ranges::count(c_, static_cast<Real>(depth)) != std::ssize(c_))
      throw Error(Status::failed, "{} gave a wrong result", summary(call));
    return {flop_count(call), operand_bytes(call), times[0], first_seconds};
  }

 private:
  Call product(Index edge, Index depth) {
    constexpr Type type = std::is_same_v<Real, double> ? Type::float64 : Type::float32;
    a_.resize(edge * depth, 1);
    b_.resize(edge * depth, 1);
    c_.assign(edge * edge, 0);
    return {.a = dense_view(type, Memory::host, a_.data(), edge, depth, edge),
            .b = dense_view(type, Memory::host, b_.data(), depth, edge, depth),
            .c = dense_view(type, Memory::host, c_.data(), edge, edge, edge)};
  }

  [[nodiscard]] double seconds_of(const Call& call) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    run_(call);
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  const RunCall& run_;
  Effort effort_;
  std::vector<Real> a_, b_, c_;
};

// Large calls are transferred in tiles of about this order, so measuring at this size builds a kernel they need anyway.
constexpr Index tile_order = 1536;
// A product that takes longer than this is assumed to run at the full rate.
constexpr double long_enough_seconds = 0.01;

struct Speeds {
  double flops_per_second;
  double bytes_per_second;
};

// Two products, one with a small and one with a large inner dimension, give two equations for the compute and transfer
// rates. Transfers hide the computing on a fast device, and the reverse holds on a slow one, so each is given a minimum
// share of the time.
template <class Real>
Speeds device_speeds(Products<Real> products, Effort effort) {
  const auto split = [](const Sample& sample, double computing) {
    constexpr double least_share = 1.0 / 8;
    const double share = std::clamp(computing / sample.seconds, least_share, 1 - least_share);
    return Speeds{sample.flops / (share * sample.seconds), sample.bytes / ((1 - share) * sample.seconds)};
  };
  for (Index edge = tile_order;; edge *= 3) {
    const Sample shallow = products.time(edge, edge / 6);
    if (shallow.seconds > 5 * long_enough_seconds) return split(shallow, shallow.seconds);
    const Sample deep = products.time(edge, edge);
    if (effort == Effort::thorough && edge == tile_order && deep.seconds < long_enough_seconds) continue;
    return split(deep, deep.flops * (deep.seconds * shallow.bytes - shallow.seconds * deep.bytes) /
                           (deep.flops * shallow.bytes - shallow.flops * deep.bytes));
  }
}

template <class Real>
double cpu_rate(Products<Real> products, Effort effort) {
  const bool brief = effort == Effort::brief;
  double best = 0;
  for (Index edge = tile_order / 4; edge <= (brief ? 1 : 2) * tile_order; edge *= 2) {
    const Sample sample = products.time(edge, edge);
    best = std::max(best, sample.flops / sample.seconds);
    if (sample.seconds > (brief ? 0.4 : 2) * long_enough_seconds) break;
  }
  return best;
}

}  // namespace

costs::DeviceCosts measure_device(const RunCall& run, const costs::Candidate& candidate, Type type, int cores,
                                  Effort effort) {
  const Speeds speeds = needs_float64(type) ? device_speeds(Products<double>(run, effort), effort)
                                            : device_speeds(Products<float>(run, effort), effort);
  costs::DeviceCosts measured{.device = candidate.device,
                              .transfer_rate = speeds.bytes_per_second,
                              .host_cores = candidate.is_gpu ? 0.0 : cores};
  measured.rates.of(type) = speeds.flops_per_second;
  return measured;
}

double measure_cpu(const RunCall& run, Type type, Effort effort) {
  return needs_float64(type) ? cpu_rate(Products<double>(run, effort), effort)
                             : cpu_rate(Products<float>(run, effort), effort);
}

TinyCallTimes measure_tiny_call(const RunCall& run) {
  const Sample sample = Products<float>(run, Effort::thorough).time(32, 32);
  return {sample.first_seconds, sample.seconds};
}

}  // namespace ballast::host
