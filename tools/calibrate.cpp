#include "tools/calibrate.hpp"

#include <nlohmann/json.hpp>

#include "host/costs.hpp"
#include "support/call_facts.hpp"
#include "support/threads.hpp"
#include "support/work.hpp"
#include "tools/support/opened_backend.hpp"
#include "tools/support/output.hpp"
#include "tools/support/replace_file.hpp"
#include "tools/support/stopwatch.hpp"
#include "tools/trial/measure.hpp"

namespace ballast::tools {
namespace {

struct Shape {
  Index edge;
  Index depth;
};

struct Sample {
  double flops = 0;
  double bytes = 0;
  double seconds = 0;
  double first_seconds = 0;
};

// A checked product on ordinary host memory.
Sample time_product(const OpenedBackend& backend, Type type, Shape shape) {
  const auto call_on = [&](Memory memory, const Buffers& buffers) {
    const auto matrix = [&](std::size_t slot, Index rows, Index cols) {
      return dense_view(type, memory, buffers.at(slot), rows, cols, rows);
    };
    return Call{.a = matrix(0, shape.edge, shape.depth),
                .b = matrix(1, shape.depth, shape.edge),
                .c = matrix(2, shape.edge, shape.edge)};
  };
  HostSpace space;
  const auto bind = [&]() -> std::function<void()> {
    return [&backend, call = call_on(Memory::host, space.buffers())] { backend.run(AbiCall(call)); };
  };
  const std::array runners{Runner{&space, bind}};
  const Timing timing = measure(Trial(call_on), runners, {.least_rounds = 3, .seconds = 0.1}).front();
  const Call call = call_on(Memory::host, space.buffers());
  if (timing.outcome != Timing::Outcome::right)
    throw Error(Status::failed, "{} failed: {}", summary(call), timing.reason);
  return {flop_count(call), operand_bytes(call), timing.seconds, timing.first_seconds};
}

// Large enough for the rate to have levelled off, without keeping a slow processor busy for minutes.
Sample time_large_product(const OpenedBackend& backend, Type type) {
  for (Index edge = 512;; edge *= 2) {
    const Sample sample = time_product(backend, type, {edge, edge});
    if (sample.seconds > 0.02 || edge == 4096) return sample;
  }
}

host::Rates measure_cpu_core(const ballast_options& options, const Output& out) {
  std::optional<OpenedBackend> system;
  try {
    system.emplace(own_plugin("system"), options);
  } catch (const Error& error) {
    out.line("The CPU's rate stays an estimate: {}", error.what());
    return host::estimated_costs(usable_cores()).cpu_core;
  }
  const auto rate = [&](Type type) {
    const Sample sample = time_large_product(*system, type);
    return sample.flops / sample.seconds / usable_cores();
  };
  return {rate(Type::float32), rate(Type::float64)};
}

host::Costs measure_device(ballast_options options) {
  options.strict = BALLAST_SWITCH_ON;
  constexpr Shape tiny{32, 32};
  const Stopwatch driver_start;
  const OpenedBackend opencl(own_plugin("opencl"), options);
  const ballast_device device = opencl.selected_device();
  host::Costs costs{.device = device.name, .start_seconds = driver_start.seconds()};
  costs.call_seconds = time_product(opencl, Type::float32, tiny).seconds;
  // A second backend finds the programs in the cache, as a later process will.
  costs.start_seconds += time_product(OpenedBackend(own_plugin("opencl"), options), Type::float32, tiny).first_seconds;

  const Sample flat = time_product(opencl, Type::float32, {2048, 8});
  costs.transfer_rate = flat.bytes / flat.seconds;
  const auto rate = [&](Type type) {
    const Sample sample = time_large_product(opencl, type);
    // Transfers overlap with computing, so taking them away may leave nothing.
    return sample.flops / std::max(sample.seconds - sample.bytes / costs.transfer_rate, sample.seconds / 4);
  };
  constexpr double never_chosen = 1e6;
  costs.device_rates = {rate(Type::float32),
                        (device.flags & BALLAST_DEVICE_HAS_FLOAT64) != 0 ? rate(Type::float64) : never_chosen};
  return costs;
}

}  // namespace

Exit calibrate(const CommonOptions& options) {
  const Output out(options.json);
  const std::filesystem::path file = host::costs_file();
  if (file.empty()) throw Error(Status::failed, "there is no place for the costs: set HOME or XDG_DATA_HOME");
  std::filesystem::create_directories(file.parent_path());

  host::Costs costs = measure_device(abi_options(options));
  costs.cpu_core = measure_cpu_core(abi_options(options), out);
  const std::string text = costs_json(costs);
  replace_file(file, text + '\n');
  out.line("{}\nSaved in {}", text, file.string());
  out.result(nlohmann::json::parse(text));
  return Exit::good;
}

}  // namespace ballast::tools
