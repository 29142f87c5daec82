#include "runtime/routing.hpp"

#include <gmock/gmock.h>

#include "core/call_facts.hpp"
#include "core/os/driver_setup.hpp"
#include "core/work.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::host {
namespace {

using costs::BlasKind;
using costs::Candidate;
using testing::ElementsAre;
using testing::HasSubstr;
using enum LapackRoutine;

Call product_of(Index m, Index n, Index k, Type type = Type::float64) {
  const auto view = [&](Index rows, Index cols) { return dense_view(type, Memory::host, nullptr, rows, cols, rows); };
  return {.a = view(m, k), .b = view(k, n), .c = view(m, n)};
}

Call cube(Index order, Type type = Type::float64) { return product_of(order, order, order, type); }

LapackCall solver(LapackRoutine routine, Index order, Index sides = 0, Type type = Type::float64) {
  const auto view = [&](Index cols) { return dense_view(type, Memory::host, nullptr, order, cols, order); };
  return {.routine = routine,
          .a = view(order),
          .b = sides > 0 ? view(sides) : View(),
          .u = routine >= LapackRoutine::syev ? view(order) : View()};
}

struct ModelDevice {
  Candidate candidate;
  costs::Rates rates;  // 0 if it cannot build
};

const ModelDevice fast_gpu{{{"Fast", "CUDA", "1"}}, {20e12, 20e12}};
const ModelDevice gaming_gpu{{{"Gaming", "CUDA", "1"}}, {30e12, 0.3e12}};
const ModelDevice broken_gpu{{{"Broken", "Mesa", "1"}}, {}};
const ModelDevice cpu_device{{{"Processor", "PoCL", "1"}, false}, {600e9, 300e9}};

struct ModelMachine {
  std::vector<ModelDevice> devices{fast_gpu, cpu_device};
  Processor processor{16, {"Tuned", BlasKind::tuned}};
  int threads = 16;
  double thread_rate = 40e9;
  std::string wanted_device{};
};

// One process on a machine of 16 cores. It notes what routing makes it do, and adds up the time that would take.
class Process final : public Machine {
 public:
  Process(ModelMachine machine, const std::filesystem::path& file)
      : model(std::move(machine)), router_(*this, model.processor, model.wanted_device, file, Log(LogLevel::off, {})) {
    for (const ModelDevice& device : model.devices) candidates_.push_back(device.candidate);
  }

  // The name of the device, or "CPU".
  std::string run(const Call& call) {
    const Route route = router_.route(call, Occasion::call);
    const double on_cpu = flop_count(call) / (thread_rate(call.type()) * model.threads);
    seconds_alone += on_cpu;
    seconds += route.device ? route.device_seconds : on_cpu;
    return route.device ? candidates_.at(*route.device).device.name : "CPU";
  }

  // The name of the device, or else the reason.
  std::string run(const LapackCall& call) {
    const Route route = router_.route(call, Occasion::call);
    return route.device ? candidates_.at(*route.device).device.name : std::string(route.reason);
  }

  [[nodiscard]] Router& router() { return router_; }

  int calls_until_offloaded(const Call& call) {
    int calls = 1;
    while (calls < 10'000 && run(call) == "CPU") ++calls;
    return calls;
  }

  [[nodiscard]] double flop_floor() const { return router_.flop_floor(); }

  ModelMachine model;
  std::vector<std::string> deeds;
  double seconds = 0;
  double seconds_alone = 0;

 private:
  [[nodiscard]] double thread_rate(Type type) const { return model.thread_rate * (needs_float64(type) ? 1 : 2); }
  int cpu_threads() override { return model.threads; }
  bool can_run(std::size_t /*rank*/, const Call& /*call*/) override { return true; }
  bool can_run(std::size_t /*rank*/, const LapackCall& call) override { return call.a.rows < 30'000; }

  double measure_thread_rate(Type type) override {
    deeds.emplace_back("measure CPU");
    seconds += 0.1;
    return thread_rate(type);
  }

  std::span<const Candidate> candidates() override {
    if (deeds.empty()) {
      deeds.emplace_back("list");
      seconds += candidates_.empty() || !candidates_[0].is_gpu ? 0.05 : 0.6;
    }
    return candidates_;
  }

  std::optional<costs::DeviceCosts> measure(std::size_t rank, Type type) override {
    const auto& [candidate, rates] = model.devices.at(rank);
    deeds.push_back("measure " + candidate.device.name);
    seconds += candidate.is_gpu ? 0.55 : 4;
    if (rates.of(type) == 0) return std::nullopt;
    costs::DeviceCosts measured{
        .device = candidate.device, .transfer_rate = 14e9, .host_cores = candidate.is_gpu ? 0. : 16};
    measured.rates.of(type) = rates.of(type);
    return measured;
  }

  std::vector<Candidate> candidates_;
  Router router_;
};

class Routing : public testing::Test {
 protected:
  [[nodiscard]] Process start(const ModelMachine& machine = {}) const { return {machine, file}; }

  const TemporaryFolder folder;
  const std::filesystem::path file = folder / "costs.json";
  const Call huge = cube(8200);
};

TEST_F(Routing, SmallAndMemoryBoundCallsNeverStartTheDriver) {
  Call scaling = huge;
  scaling.alpha = 0;
  Process process = start();
  for (int repeat = 0; repeat < 10'000; ++repeat) {
    for (const Call& call : {cube(4), cube(512), product_of(30'000, 1, 30'000), product_of(30'000, 30'000, 1), scaling})
      ASSERT_EQ(process.run(call), "CPU");
  }
  EXPECT_THAT(process.deeds, testing::IsEmpty());
  EXPECT_FALSE(exists(file));
}

TEST_F(Routing, MeasuredIntegerProductsMoveLargeDoublesToASlowCard) {
  for (const bool has_float64 : {true, false}) {
    ModelDevice card = gaming_gpu;
    card.candidate.has_float64 = has_float64;
    costs::DeviceCosts measured{card.candidate.device, {30e12, has_float64 ? 0.3e12 : 0}, 14e9};
    const auto place_of = [&](const Call& call) {
      const costs::Listing listing{read_driver_setup("").fingerprint, {card.candidate}};
      costs::write_costs(file, {.devices = {measured}, .listings = {listing}});
      Process process = start({.devices = {card}});
      return process.run(call);
    };
    EXPECT_EQ(place_of(huge), "CPU");
    measured.integers = {512, 3e12};
    EXPECT_EQ(place_of(huge), "Gaming");
    EXPECT_EQ(place_of(product_of(40'000, 40'000, 600)), "CPU");
    const test::ScopedVariables off(test::Variables{{"BALLAST_INTEGER_DOUBLE", "off"}});
    EXPECT_EQ(place_of(huge), "CPU");
  }
}

TEST_F(Routing, SmallAndMemoryBoundSolversNeverStartTheDriver) {
  Process process = start();
  for (int repeat = 0; repeat < 10'000; ++repeat) {
    ASSERT_EQ(process.run(solver(gesdd, 40)), "too small for a device");
    ASSERT_EQ(process.run(solver(getrs, 20'000, 1)), "memory-bound");
    for (const LapackRoutine routine : {getrf, potrf, geqrf, syevd, gesdd})
      ASSERT_THAT(process.run(solver(routine, 250)), HasSubstr("no faster"));
  }
  EXPECT_THAT(process.deeds, testing::IsEmpty());
}

TEST_F(Routing, ASolverPaysForItsBuildsOnlyInTheFirstProcess) {
  const LapackCall eigh = solver(syevd, 4000);
  EXPECT_THAT(start().run(eigh), HasSubstr("ballast calibrate"));
  EXPECT_EQ(start().run(solver(syevd, 10'000)), "Fast");
  EXPECT_THAT(test::read_file(file), HasSubstr(R"("d eigen")"));

  Process later = start();
  EXPECT_EQ(later.run(solver(syevd, 1500)), "not yet worth starting OpenCL");
  EXPECT_EQ(later.run(eigh), "Fast");
  EXPECT_EQ(later.run(solver(syevd, 1500)), "Fast");
  EXPECT_THAT(later.deeds, ElementsAre("list"));
  // The SVD and the other precisions have kernels of their own.
  EXPECT_THAT(start().run(solver(gesdd, 2500)), HasSubstr("ballast calibrate"));
  EXPECT_THAT(start().run(solver(syevd, 4000, 0, Type::float32)), HasSubstr("ballast calibrate"));
}

TEST_F(Routing, ACardWithSlowDoublesGetsOnlyTheSolversThatGain) {
  Process process = start({.devices = {gaming_gpu}});
  EXPECT_EQ(process.run(solver(gesdd, 20'000, 0, Type::float32)), "Gaming");
  EXPECT_EQ(process.run(solver(getrf, 8000, 0, Type::float32)), "Gaming");
  EXPECT_THAT(process.run(solver(getrf, 8000)), HasSubstr("no faster"));
}

TEST_F(Routing, ASolverThatIsTooLargeOrHasFailedStaysOnTheCpu) {
  Process process = start({.devices = {fast_gpu}});
  EXPECT_EQ(process.run(solver(gesdd, 20'000)), "Fast");
  EXPECT_TRUE(process.router().route(solver(potrf, 40'000), Occasion::call).was_turned_down);
  EXPECT_FALSE(process.router().route(solver(potrf, 300), Occasion::call).was_turned_down);

  process.router().avoid(0, solver(getrf, 8000));
  EXPECT_EQ(process.run(solver(gesv, 8000, 1)), "no OpenCL device can run it");
  EXPECT_EQ(process.run(solver(potrf, 8000)), "Fast");
  EXPECT_EQ(process.run(huge), "Fast");
}

TEST_F(Routing, TheProductsInsideALapackCallEarnNoSecondAllowance) {
  Process process = start();
  for (int repeat = 0; repeat < 10'000; ++repeat)
    ASSERT_FALSE(process.router().route(cube(2048), Occasion::inner_call).device);
  EXPECT_LT(process.calls_until_offloaded(cube(2048)), 10'000);
}

TEST_F(Routing, AHugeProductGoesAtOnceAndIsMeasuredOnlyInTheFirstProcess) {
  for (const double thread_rate : {34e9, 75e9}) {
    remove(file);
    Process first = start({.thread_rate = thread_rate});
    EXPECT_EQ(first.run(huge), "Fast");
    EXPECT_EQ(first.run(cube(2048)), "Fast");
    EXPECT_EQ(first.run(cube(200)), "CPU");
    EXPECT_THAT(first.deeds, ElementsAre("list", "measure Fast", "measure CPU"));
    const std::string stored = test::read_file(file);
    Process second = start({.thread_rate = thread_rate});
    EXPECT_EQ(second.run(huge), "Fast");
    EXPECT_THAT(second.deeds, ElementsAre("list"));
    EXPECT_EQ(test::read_file(file), stored);
  }
}

TEST_F(Routing, NoProgramIsMuchSlowerWhereverItEnds) {
  for (const ModelMachine& machine : {ModelMachine(), ModelMachine{.devices = {cpu_device}}}) {
    for (const Index order : {1000, 2000, 4096, 6000, 7000, 8200}) {
      remove(file);
      for (const char* costs : {"fresh", "stored"}) {
        Process process = start(machine);
        for (int call = 0; call < 1000; ++call) {
          process.run(cube(order));
          ASSERT_LE(process.seconds, 1.05 * process.seconds_alone) << costs << ", order " << order << ", call " << call;
        }
      }
    }
  }
}

TEST_F(Routing, MiddlingCallsMoveOnceTheAllowanceCoversTheStartAndAtTheSameCallEachTime) {
  const Call middling = cube(4096);
  const int fresh = start().calls_until_offloaded(middling);
  const int stored = start().calls_until_offloaded(middling);
  EXPECT_THAT(stored, testing::AllOf(testing::Gt(20), testing::Lt(fresh)));
  EXPECT_LT(fresh, 200);
  EXPECT_EQ(start().calls_until_offloaded(middling), stored);
}

TEST_F(Routing, AnotherPrecisionOrFamilyMustEarnItsFirstUse) {
  start().run(huge);
  Process process = start();
  ASSERT_EQ(process.run(cube(7000)), "Fast");
  Call solve = cube(4096);
  solve.operation = Operation::trsolve;
  solve.a.structure = Structure::triangular;
  for (const Call& call : {cube(2048, Type::float32), cube(2048, Type::complex128), solve})
    EXPECT_EQ(process.run(call), "CPU");
  EXPECT_THAT(process.deeds, ElementsAre("list"));
  EXPECT_EQ(process.run(cube(8200, Type::complex128)), "Fast");
  EXPECT_EQ(process.run(cube(2048, Type::complex128)), "Fast");
}

TEST_F(Routing, TheCpuIsPricedByItsThreadsOfTheMoment) {
  start().run(huge);
  Process process = start();
  EXPECT_EQ(process.run(cube(3000)), "CPU");
  process.model.threads = 1;
  EXPECT_EQ(process.run(cube(3000)), "Fast");
  EXPECT_EQ(process.run(cube(400)), "Fast");
  EXPECT_EQ(process.flop_floor(), start({.threads = 1}).flop_floor());
  process.model.threads = 16;
  EXPECT_EQ(process.run(cube(400)), "CPU");
}

TEST_F(Routing, ADeviceThatLostInOnePrecisionIsNotStartedForItAgain) {
  const ModelMachine desktop{.devices = {gaming_gpu, cpu_device}};
  EXPECT_EQ(start(desktop).run(huge), "CPU");
  Process later = start(desktop);
  EXPECT_EQ(later.calls_until_offloaded(huge), 10'000);
  EXPECT_THAT(later.deeds, testing::IsEmpty());
  EXPECT_EQ(later.run(cube(16384, Type::float32)), "Gaming");
}

TEST_F(Routing, ACpuDeviceBesideATunedBlasIsMeasuredOutOfTheAllowanceAlone) {
  const ModelMachine no_gpu{.devices = {cpu_device}};
  Process first = start(no_gpu);
  EXPECT_EQ(first.run(huge), "CPU");
  EXPECT_THAT(first.deeds, ElementsAre("list"));

  Process second = start(no_gpu);
  for (int call = 0; call < 20; ++call) second.run(huge);
  EXPECT_THAT(second.deeds, testing::IsEmpty());
  EXPECT_EQ(second.calls_until_offloaded(huge), 10'000);
  EXPECT_THAT(second.deeds, ElementsAre("list", "measure Processor", "measure CPU"));

  Process held_to_one_thread = start({.devices = {cpu_device}, .threads = 1});
  EXPECT_EQ(held_to_one_thread.calls_until_offloaded(huge), 10'000);
  EXPECT_THAT(held_to_one_thread.deeds, testing::IsEmpty());
}

TEST_F(Routing, ACpuDeviceTakesOverFromAPlainBlas) {
  EXPECT_EQ(start({{cpu_device}, {16, {"Netlib", BlasKind::plain}}, 1, 4e9}).run(cube(3000)), "Processor");
}

TEST_F(Routing, AStoredLossHidesNoNewDriverNorAnotherChoiceOfDevice) {
  const TemporaryFolder vendors;
  const test::ScopedVariables folder_of_drivers(test::Variables{{"OCL_ICD_VENDORS", vendors.path()}});
  EXPECT_EQ(start({.devices = {gaming_gpu}}).run(huge), "CPU");
  EXPECT_EQ(start({.wanted_device = "fast"}).run(huge), "Fast");
  remove(file);
  EXPECT_EQ(start({.devices = {cpu_device}}).run(huge), "CPU");
  test::write_file(vendors / "gpu.icd", "libgpu.so");
  EXPECT_EQ(start().run(huge), "Fast");
}

TEST_F(Routing, ANewDriverIsMeasuredAgainEvenBesideAFastProcessor) {
  start({.thread_rate = 75e9}).run(huge);
  ModelDevice updated = fast_gpu;
  updated.candidate.device.driver = "2";
  Process process = start({.devices = {updated}, .thread_rate = 75e9});
  EXPECT_EQ(process.run(huge), "Fast");
  EXPECT_THAT(process.deeds, ElementsAre("list", "measure Fast"));
}

TEST_F(Routing, TheNextDeviceGetsItsTurnWhenOneIsBrokenOrSlow) {
  Process process = start({.devices = {broken_gpu, gaming_gpu, fast_gpu}});
  EXPECT_EQ(process.run(cube(16384)), "Fast");
  EXPECT_EQ(process.run(cube(16384)), "Fast");
  EXPECT_THAT(process.deeds, ElementsAre("list", "measure Broken", "measure Gaming", "measure CPU", "measure Fast"));
}

TEST_F(Routing, WithoutAPlaceForTheCostsAProcessStillMeasuresOnlyOnce) {
  test::write_file(folder / "home", "not a folder");
  Process first({}, folder / "home/costs.json");
  Process second_handle({}, folder / "home/costs.json");
  EXPECT_EQ(first.run(huge), "Fast");
  EXPECT_EQ(second_handle.run(huge), "Fast");
  EXPECT_THAT(second_handle.deeds, ElementsAre("list"));
}

TEST_F(Routing, CostsOfRelease11RouteAsTheyStandAndAreLeftAlone) {
  const std::string sample = test::read_file(BALLAST_SOURCE_DIR "/tests/host/costs_1_1.json");
  test::write_file(file, sample);
  Process process = start({.devices = {{{{"Card", "CUDA", "1"}}, {}}}});
  EXPECT_EQ(process.run(huge), "Card");
  EXPECT_THAT(process.deeds, ElementsAre("list"));
  EXPECT_EQ(test::read_file(file), sample);

  Process replaced = start();
  EXPECT_EQ(replaced.run(huge), "Fast");
  EXPECT_THAT(replaced.deeds, ElementsAre("list", "measure Fast"));
  EXPECT_NE(costs::read_costs(file).find(costs::DeviceName{"Card"}), nullptr);
}

TEST(Work, IsNamedAndSizedAsItsRoutine) {
  std::array<double, 2> memory{};
  Call call = product_of(4, 4, 3);
  call.a.data = memory.data();
  EXPECT_EQ(routine_name(call), "dgemm");
  EXPECT_EQ(operand_bytes(call), 8 * (12 + 12 + 16));
  call.c.structure = Structure::symmetric;
  EXPECT_EQ(routine_name(call), "dgemmtr");
  call.b = call.a.transposed();
  call.beta = 1;
  EXPECT_EQ(routine_name(call), "dsyrk");
  EXPECT_EQ(operand_bytes(call), 8 * (12 + 2 * 10));
  call = product_of(4, 1, 4);
  call.a.storage = Storage::band;
  EXPECT_EQ(routine_name(call), "dgbmv");
  call.operation = Operation::trsolve;
  call.a.structure = Structure::triangular;
  EXPECT_EQ(routine_name(call), "dtbsv");
}

}  // namespace
}  // namespace ballast::host
