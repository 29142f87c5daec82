// Whatever the device does, a LAPACK call ends with the right result, or with an error and untouched operands.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "tests/fault_layer/fault_layer.hpp"
#include "tests/faults/rig/outcome.hpp"
#include "tests/lapack/rig/examiner.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using fault::Rule;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Type real = Type::float64;

Dense random_square(Index order) { return matrix_of(Kind::random, real, order, order); }

// Names a stage of the solvers, and a way to use it.
struct Solver {
  std::string stage;
  void (*use)(Examiner& exam, Index order);
};
const Solver lu{"lu", [](Examiner& exam, Index order) { exam.lu(random_square(order)); }};
const Solver cholesky{"cholesky", [](Examiner& exam, Index order) {
                        EXPECT_EQ(exam.cholesky(definite_of(real, order), Part::lower), 0);
                      }};
const Solver qr{"qr", [](Examiner& exam, Index order) { exam.qr(random_square(order)); }};
const Solver eigen{"eigen", [](Examiner& exam, Index order) {
                     exam.eigenvectors(hermitian_of(Kind::random, real, order), Part::upper);
                   }};
const Solver svd{"svd", [](Examiner& exam, Index order) { exam.svd(random_square(order)); }};
const Solver solves{"lu", [](Examiner& exam, Index order) { exam.solves_with_lu(random_square(order)); }};

void use_on(const OpenedPlugin& plugin, const Solver& solver, Index order, Place place = Place::host) {
  Examiner exam(plugin, real, place);
  solver.use(exam, order);
}

struct Mutant {
  const char* name;
  Solver solver;
  const char* find;
  const char* replacement;
};

class SolverMutants : public testing::TestWithParam<Mutant> {};

// The users' matrix has order 1, so only the self-check can have seen the fault.
TEST_P(SolverMutants, FailTheSelfCheckAndEndOnTheCpu) {
  const Mutant& mutant = GetParam();
  const fault::Injection injection(
      {{.effect = Effect::rewrite, .find = mutant.find, .replacement = mutant.replacement}});
  const OpenedPlugin plugin(plugin_file("opencl"));
  use_on(plugin, mutant.solver, 1);
  const Outcome outcome(plugin);
  EXPECT_GT(injection.strikes(), 0);
  EXPECT_TRUE(outcome.descends(mutant.solver.stage + " d", "vendor-default", "reference"));
  EXPECT_THAT(outcome.reasons.at(0), testing::StartsWith("wrong"));
  EXPECT_EQ(outcome.on_opencl, 0);
}

const auto mutant_name = [](const auto& test) { return test.param.name; };

INSTANTIATE_TEST_SUITE_P(, SolverMutants,
                         testing::Values(Mutant{"smallest_pivot", lu, "y.magnitude > x.magnitude", "x.magnitude < 0"}),
                         mutant_name);
INSTANTIATE_TEST_SUITE_P(
    Long, SolverMutants,
    testing::Values(
        Mutant{"one_group_heard", lu, "j < 0 ? 0 : GROUPS) pivot", "j < 0 ? 0 : 1) pivot"},
        Mutant{"displaced_row_lost", lu, "if (targets[i] >= count)", "if (targets[i] > count + 9)"},
        Mutant{"minor_not_reported", cholesky, "pivot > 0 ? root.value : pivot", "sqrt(fabs(pivot))"},
        Mutant{"leaves_misplaced", cholesky, "LEAF + i - first]", "LEAF + (i - first) / 2]"},
        Mutant{"other_signs", qr, "h.beta = -copysign(", "h.beta = copysign("},
        Mutant{"groups_not_rescaled", qr, "(c == j ? unit * unit : unit)", "1"},
        Mutant{"diagonal_counted_twice", eigen, "is_diagonal ? ZERO : value", "value"},
        Mutant{"later_tiles_lost", svd, "EACH(k, 8) sum +=", "EACH(k, 1) sum +="},
        Mutant{"roots_half_found", eigen, "step < REAL_BITS;", "step < 12;"},
        Mutant{"rotation_reversed", eigen, "turn.s2 * y - turn.s3 * x", "turn.s2 * y + turn.s3 * x"},
        Mutant{"left_vectors_unweighted", svd, "i == 0 ? -1 :", "i == 0 ? 1 :"},
        Mutant{"count_off_by_one", eigen, "count > index", "count >= index"},
        Mutant{"probe_blind", {"solver_vectors", lu.use}, "= from_real(sums.size)", "= from_real(sums.size * 1000)"}),
    mutant_name);

class LongPanelMutants : public testing::TestWithParam<Mutant> {};

// Only a GPU gets panels, and its portable parameters have none.
TEST_P(LongPanelMutants, FailTheSelfCheckAndStayOnTheDevice) {
  const Mutant& mutant = GetParam();
  const fault::Injection injection(
      {{.effect = Effect::rewrite, .find = mutant.find, .replacement = mutant.replacement}},
      {.type = CL_DEVICE_TYPE_GPU});
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  use_on(plugin, mutant.solver, 1);
  const Outcome outcome(plugin);
  EXPECT_THAT(outcome.steps, ElementsAre(mutant.solver.stage + " d: vendor-default -> portable"));
  EXPECT_THAT(outcome.reasons.at(0), testing::StartsWith("wrong"));
}

INSTANTIATE_TEST_SUITE_P(, LongPanelMutants,
                         testing::Values(Mutant{"no_pivoting", lu, "winners[j] < panel.rows ? winners[j] : j", "j"},
                                         Mutant{"swaps_made_twice", lu, "lag > 0 ? (left / lag + 1) * lag : 0", "0"},
                                         Mutant{"narrowest_panel_cut_short", qr, "exists = ROW(r) < panel.rows",
                                                "exists = ROW(r) < panel.rows && r < 7"},
                                         Mutant{"beta_not_scaled_back", qr, "h.beta = ldexp(h.beta, exponent);", ""}),
                         mutant_name);

TEST(SolverLadder, StepsDownOneStageInOnePrecisionWhenItsBuildFails) {
  const fault::Injection injection(
      {{.effect = Effect::fail_build, .defines = {"LEAF=32", "REAL_BITS=64"}, .kernel = "factor_strip"}});
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  use_on(plugin, cholesky, 40);
  use_on(plugin, lu, 40);
  Examiner(plugin, Type::complex64).cholesky(definite_of(Type::complex64, 40), Part::lower);
  const Outcome outcome(plugin);
  EXPECT_THAT(outcome.steps, ElementsAre("cholesky d: vendor-default -> portable"));
  EXPECT_THAT(outcome.sources, Contains("cholesky c: vendor-default"));
  EXPECT_EQ(outcome.on_opencl, 3);
}

// This fault strikes only real calls, which are larger than the self-check's.
Rule wrong_when_large(const char* kernel, std::int64_t count) {
  return {.effect = Effect::wrong_values, .kernel = kernel, .min_buffer_bytes = 120 * 120 * 8, .count = count};
}

TEST(SolverLadder, StepsDownAfterAFailedProbe) {
  for (const auto& [solver, kernel] :
       {std::pair(lu, "swap_rows"), {cholesky, "factor_strip"}, {qr, "reflect_column"}, {eigen, "form_vectors"}}) {
    const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
    const fault::Injection injection({wrong_when_large(kernel, 1)});
    use_on(plugin, solver, 130);
    EXPECT_EQ(injection.strikes(), 1) << kernel;
    EXPECT_THAT(Outcome(plugin).steps, Contains(solver.stage + " d: vendor-default -> portable"));
  }
}

// A lost step of a reduction may leave the trace and the sum of squares right.
TEST(ValuesAlone, AreRightWhicheverStepIsLost) {
  const OpenedPlugin cpu(plugin_file("reference"));
  const auto values_on = [](const OpenedPlugin& plugin, LapackRoutine routine, Index rows) {
    const bool is_svd = routine == LapackRoutine::gesvd;
    const Stored a(real, Place::host, is_svd ? matrix_of(Kind::random, real, rows, 3) : definite_of(real, 3),
                   is_svd ? Structure::general : Structure::hermitian);
    Stored values(real, Place::host, 3, 1);
    EXPECT_EQ(Examiner(plugin, real).run({.routine = routine, .a = a, .values = values}), 0);
    return values.read();
  };
  for (const auto& [routine, rows, kernel] : {std::tuple(LapackRoutine::syev, 3, "finish_step"),
                                              {LapackRoutine::gesvd, 3, "finish_step"},
                                              {LapackRoutine::gesvd, 5, "reflect_column"}}) {
    const Dense expected = values_on(cpu, routine, rows);
    for (const std::int64_t lost : {1, 2, 3}) {
      const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
      values_on(plugin, routine, rows);
      const fault::Injection injection({{.effect = Effect::do_nothing, .kernel = kernel, .first = lost, .count = 1}});
      EXPECT_LT((values_on(plugin, routine, rows) - expected).norm(), 1e-13) << kernel << ' ' << lost;
      EXPECT_TRUE(injection.strikes() == 1 || lost == 3);
    }
  }
}

TEST(SolverLadder, EndsOnTheCpuOrRefusesInStrictMode) {
  const fault::Injection injection({wrong_when_large("swap_rows", INT64_MAX)});
  for (const Place place : {Place::host, Place::buffers_by_rows}) {
    const OpenedPlugin plugin(plugin_file("opencl")), strict(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
    use_on(plugin, lu, 130, place);
    EXPECT_EQ(Outcome(plugin).on_cpu, 1);

    Stored a(real, place, random_square(130)), pivots(Type::int64, place, 130, 1);
    const auto expect_refusal = [&](const LapackCall& call) { EXPECT_EQ(run_lapack(strict, call), Status::refused); };
    EXPECT_EQ(Examiner(expect_refusal, real).run({.routine = LapackRoutine::getrf, .a = a, .pivots = pivots}), -1);
    EXPECT_EQ(a.read(), random_square(130));
  }
}

TEST(UnfitInput, GoesToTheCpuEvenInStrictModeAndNeverHangs) {
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  Examiner exam(plugin, real);
  using enum LapackRoutine;
  for (const double bad : {NAN, INFINITY}) {
    Dense values = definite_of(real, 40);
    values(20, 10) = bad;
    for (const Place place : {Place::host, Place::buffers}) {
      const Stored a(real, place, values), hermitian(real, place, values, Structure::hermitian, Part::lower);
      Stored u(real, place, 40, 40), s(real, place, 40, 1), pivots(Type::int64, place, 40, 1);
      EXPECT_GT(exam.run({.routine = gesdd, .a = a, .u = u, .values = s}), 0);
      EXPECT_TRUE(std::isnan(s.read().norm()));
      EXPECT_GT(exam.run({.routine = syevd, .a = hermitian, .u = u, .values = s}), 0);
      EXPECT_EQ(exam.run({.routine = potrf, .a = hermitian}), 21);
      exam.run({.routine = getrf, .a = a, .pivots = pivots});
      EXPECT_LE(pivots.read().transposed().norm(), 40);
    }
  }
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_cpu, exam.calls());
  for (const std::string routine : {"dgesdd", "dsyevd", "dpotrf", "dgetrf"})
    EXPECT_THAT(outcome.reasons, Contains(routine + ": the input holds NaN or Inf"));
  EXPECT_THAT(plugin.warnings(), IsEmpty());
}

TEST(UnfitInput, AnOverflowIsNotBlamedOnTheDevice) {
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  const Stored tiny(real, Place::host, 1e-300 * Dense::identity(2), Structure::triangular, Part::lower);
  Stored b(real, Place::host, Dense(2, 1, [](Index i, Index) { return i == 0 ? 1 : 1e300; }));
  EXPECT_EQ(Examiner(plugin, real).run({.routine = LapackRoutine::trtrs, .a = tiny, .b = b}), 0);
  EXPECT_EQ(b.read()(1, 0).real(), INFINITY);
  EXPECT_THAT(Outcome(plugin).reasons, ElementsAre("dtrtrs: the result overflows"));
}

TEST(DeviceLimits, ACallThatDoesNotFitGoesToTheCpu) {
  const OpenedPlugin small(plugin_file("opencl"), {.device_memory = 100 * 100 * 8});
  use_on(small, lu, 100);
  EXPECT_THAT(Outcome(small).reasons, ElementsAre(HasSubstr("device memory")));

  const fault::Injection injection({}, {.no_float64 = true});
  const OpenedPlugin single(plugin_file("opencl"));
  use_on(single, lu, 10);
  EXPECT_THAT(Outcome(single).reasons, ElementsAre(HasSubstr("no double precision")));
}

TEST(LongDeviceLimits, FourTimesTheMatrixSufficesAndSevenForTheSvd) {
  constexpr Index n = 1500;
  const Dense values = definite_of(real, n);
  using enum LapackRoutine;
  for (const LapackRoutine routine : {getrf, potrf, potri, geqrf, syevd, gesdd}) {
    const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON,
                                                      .device_memory = (routine == gesdd ? 7UL : 4UL) * n * n * 8});
    const Structure structure = routine == potri                       ? Structure::triangular
                                : routine == potrf || routine == syevd ? Structure::hermitian
                                                                       : Structure::general;
    const Stored a(real, Place::host, values, structure), u(real, Place::host, n, n), vt(real, Place::host, n, n);
    const Stored column(real, Place::host, n, 1), pivots(Type::int64, Place::host, n, 1);
    EXPECT_EQ(
        Examiner(plugin, real)
            .run({.routine = routine, .a = a, .u = u, .vt = vt, .pivots = pivots, .tau = column, .values = column}),
        0);
    EXPECT_EQ(plugin.calls_on("opencl"), 1);
  }
}

// The driver fails, or silently skips a command, at its Nth call of each kind, for every N.
void sweep(const Solver& solver, Index order, const std::vector<Rule>& kinds) {
  std::optional<OpenedPlugin> plugin;
  for (Rule rule : kinds) {
    rule.count = 1;
    for (bool struck = true; struck && !testing::Test::HasFailure(); ++rule.first) {
      SCOPED_TRACE(testing::Message() << "effect " << static_cast<int>(rule.effect) << " at call " << rule.first
                                      << " of " << rule.function);
      if (!plugin) use_on(plugin.emplace(plugin_file("opencl")), solver, order);
      const Index on_cpu = Outcome(*plugin).on_cpu;
      {
        const fault::Injection injection({rule});
        use_on(*plugin, solver, order);
        struck = injection.strikes() > 0;
      }
      EXPECT_TRUE(struck || rule.first > 1);
      const Outcome outcome(*plugin);
      EXPECT_TRUE(outcome.on_cpu == on_cpu || !outcome.steps.empty()) << "a fallback was not reported";
      const auto is_of_ladder = [](const std::string& step) { return !step.starts_with("call "); };
      if (std::ranges::any_of(outcome.steps, is_of_ladder)) plugin.reset();
    }
  }
}

const Rule out_of_memory{.function = "clEnqueue", .code = CL_MEM_OBJECT_ALLOCATION_FAILURE};
const std::vector<Rule> every_failure{out_of_memory,
                                      {.function = "clEnqueue"},
                                      {.function = "clWaitForEvents"},
                                      {.effect = Effect::fail_later, .function = "clEnqueue"},
                                      {.effect = Effect::do_nothing, .function = "clEnqueue"},
                                      {.effect = Effect::lose_device, .function = "clEnqueue"}};

TEST(SolverNthCall, OfLu) { sweep(lu, 3, {out_of_memory, {.function = "clWaitForEvents"}}); }

class LongSolverNthCall : public testing::TestWithParam<Solver> {};

TEST_P(LongSolverNthCall, OfEachKind) { sweep(GetParam(), GetParam().stage == "svd" ? 3 : 5, every_failure); }

INSTANTIATE_TEST_SUITE_P(, LongSolverNthCall, testing::Values(lu, cholesky, qr, eigen, svd),
                         [](const auto& test) { return test.param.stage; });

TEST(LongSolverNthCallOfMany, OfSolvesAndOfAMerge) {
  sweep(solves, 3, {out_of_memory});
  sweep(eigen, 34, {out_of_memory, {.effect = Effect::do_nothing, .kernel = "find_roots"}});
}

}  // namespace
}  // namespace ballast::test
