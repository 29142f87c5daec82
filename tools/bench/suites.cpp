#include "tools/bench/suites.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "tools/bench/sweep.hpp"

namespace ballast::tools {
namespace {

std::vector<Problem> joined(std::initializer_list<ProblemWords> parts) {
  std::vector<Problem> problems;
  for (const ProblemWords& words : parts) std::ranges::copy(expand(words), std::back_inserter(problems));
  return problems;
}

std::vector<Problem> awkward_problems() {
  return joined(
      {{{"trsv"}, {"4096", "16384"}, {"all"}},
       {{"dtpsv", "ssymv", "dsymv"}, {"4096", "16384"}},
       {{"gemv"}, {"32x1000000", "1000000x32", "2048", "512x65536"}, {"all"}},
       {{"gemm"}, {"1000000x32x32", "1000000x8x8", "32x32x1000000", "8x8x1000000"}},
       {{"sgemm", "hgemm"}, {"14336x1x4096", "14336x4x4096", "14336x16x4096", "14336x512x4096"}, {"NN", "TN"}},
       {{"dsymm", "zsymm"}, {"8192x64"}},
       {{"hgemm"}, {"1024"}}});
}

std::vector<Group> gpu_groups(const Setup& setup) {
  const std::vector<std::string> cublas{"cublas"};
  const std::vector<std::string> large{"4096", "8192"};
  const std::vector<std::string> shapes{"256",  "512",          "1024",         "2048",
                                        "4097", "8192x64x8192", "8192x8192x64", "128x128x262144"};
  const auto batches = [](bool listed) {
    return joined({{.routines = {"gemm"}, .sizes = {"32"}, .batch_count = 10'000, .listed = listed},
                   {.routines = {"gemm"}, .sizes = {"128"}, .batch_count = 1000, .listed = listed}});
  };
  Setup portable = setup;
  portable.variant = "portable";
  Setup integer = setup;
  integer.variant = "integer";
  Setup verified = setup;
  verified.verify = true;
  Setup in_runs = setup;
  in_runs.in_runs = true;
  std::vector<Problem> small =
      joined({{{"saxpy"}, {"1024"}}, {{"sgemv"}, {"512"}}, {{"sgemm"}, {"64"}}, {{"sdot"}, {"1024"}}});
  small.back().result_to_host = true;
  return {
      {"large", "dgemm and zgemm", expand({{"dgemm", "zgemm"}, large, {"all"}}), cublas, {0.9}, setup},
      {"large",
       "sgemm and cgemm",
       expand({{"sgemm", "cgemm"}, large, {"all"}}),
       cublas,
       {.each_ratio = 1, .no_larger_error = true},
       setup},
      {"shapes",
       "gemm at other shapes",
       expand({{"gemm"}, shapes}),
       cublas,
       {.each_ratio = 0.5, .mean_ratio = 0.8},
       setup},
      {"level3", "dsyrk, dsymm and dtrmm", expand({{"dsyrk", "dsymm", "dtrmm"}, {"4096"}}), cublas, {0.8}, setup},
      {"level3", "dtrsm", expand({{"dtrsm"}, {"4096"}}), cublas, {0.6}, setup},
      {"bandwidth",
       "levels 1 and 2 beyond the cache",
       joined({{{"gemv", "ger"}, {"16384"}, {"all"}}, {{"axpy", "dot", "nrm2"}, {"67108864"}}}),
       cublas,
       {0.9},
       setup},
      {"latency", "small calls in runs of 1,000", small, cublas, {1 / 1.5}, in_runs},
      {"portable", "the portable gemm variant", expand({{"gemm"}, {"4096"}}), {"clblast", "cublas"}, {1.5}, portable},
      {"integer", "dgemm by integer products", expand({{"dgemm"}, {"8192"}}), cublas, {0.5}, integer},
      {"integer",
       "other sizes and routines by integer products",
       joined({{{"dgemm"}, {"1024", "2048", "4096", "8192x8192x256"}}, {{"zgemm", "dsyrk", "dtrsm"}, {"4096"}}}),
       cublas,
       {},
       integer},
      {"batches", "strided batches of gemm", batches(false), cublas, {0.8}, setup},
      {"batches", "batches of gemm at shuffled offsets", batches(true), cublas, {0.8}, setup},
      {"half", "gemm in fp16 and bf16", expand({{"hgemm", "bgemm"}, {"8192"}, {"all"}}), cublas, {0.6}, setup},
      {"matcopy",
       "scaled copies and transposes",
       expand({{"omatcopy", "imatcopy"}, {"16384"}, {"all"}}),
       {"copy"},
       {0.8},
       setup},
      {"verify",
       "BALLAST_VERIFY=1",
       joined({{{"dgemm"}, {"8192"}}, {.routines = {"dgemm"}, .sizes = {"8192"}, .beta = 0.5}}),
       {"unverified"},
       {1 / 1.1},
       verified},
      {"sweep",
       "shapes that are hard to share out",
       awkward_problems(),
       cublas,
       {.each_ratio = 0.8, .from_seconds = 50e-6},
       setup},
      {"sweep", "hgemm 4096", expand({{"hgemm"}, {"4096"}}), cublas, {0.9}, setup},
      {"sweep",
       "random calls",
       random_problems(),
       cublas,
       {.each_ratio = 0.8, .mean_ratio = 1, .from_seconds = 50e-6},
       setup},
      {"first-call", "the first dgemm of a process", {}, {}, {}, setup}};
}

std::vector<Group> cpu_groups(const Setup& setup) {
  Setup cpu = setup;
  cpu.device = "cpu";
  Setup drop_in = setup;
  drop_in.backend = "auto";
  drop_in.drop_in = true;
  Setup reference = setup;
  reference.backend = "reference";
  return {{"cpu-device", "gemm on a CPU device", expand({{"gemm"}, {"1536"}}), {"openblas", "clblast"}, {0.8}, cpu},
          {"tiny",
           "tiny calls through libblas.so.3",
           joined({{{"ddot"}, {"8"}}, {{"dgemm"}, {"4"}}}),
           {"openblas"},
           {.extra_nanoseconds = 50},
           drop_in},
          {"auto",
           "auto through libblas.so.3",
           // The largest problem comes first, so that it starts the device if there is one.
           joined({{{"dgemm"}, {"8192"}},
                   {{"dgemm", "sgemm", "dsyrk", "dtrsm"}, {"2048", "1024", "512", "128", "32"}},
                   {{"dgemv", "daxpy", "ddot"}, {"8192", "512", "32"}}}),
           {"openblas"},
           {.each_ratio = 0.95, .extra_nanoseconds = 50},
           drop_in},
          {"reference", "the reference backend", expand({{"dgemm"}, {"1000"}}), {"netlib"}, {1}, reference}};
}

// The gesv has the identity as its right side, which is how NumPy and R invert a matrix.
std::vector<Group> solver_groups(Setup setup) {
  const auto jobs = [](std::initializer_list<std::string> stems) {
    std::vector<Job> made;
    for (const std::string& stem : stems) {
      for (const char* precision : {"s", "d"})
        made.insert(made.end(), {{precision + stem, 4000}, {precision + stem, 8000}});
    }
    return made;
  };
  setup.host_memory = false;
  Setup from_host = setup;
  from_host.host_memory = true;
  const std::vector<std::string> peer{"cusolver"};
  return {{solvers_suite,
           "factorisations and the inverse",
           {},
           peer,
           {1},
           from_host,
           jobs({"getrf", "potrf", "gesv", "geqrf", "syevd"})},
          {solvers_suite, "the SVD", {}, peer, {2}, from_host, jobs({"gesdd"})},
          {solvers_suite, "factorisations", {}, peer, {0.5}, setup, jobs({"getrf", "potrf", "geqrf", "syevd"})},
          {solvers_suite, "the SVD", {}, peer, {2}, setup, jobs({"gesdd"})}};
}

std::vector<Group> drop_in_groups(Setup setup) {
  std::vector<Group> solvers = solver_groups(setup);
  setup.drop_in = true;
  const std::vector<Job> products{{"dgemm", 4096}, {"dgemm", 8192}, {"sgemm", 4096}, {"sgemm", 8192}};
  std::vector<Group> groups{
      {"nvblas", "gemm", {}, {"nvblas"}, {2}, setup, products},
      {"nvblas", "dsyrk and dtrsm", {}, {"nvblas"}, {1.5}, setup, {{"dsyrk", 8192}, {"dtrsm", 8192}}},
      {"capped",
       "device memory capped at a quarter of the operands",
       {},
       {"uncapped"},
       {0.5},
       setup,
       {{"dgemm", 16384}}}};
  std::ranges::move(solvers, std::back_inserter(groups));
  return groups;
}

}  // namespace

std::vector<std::string> suite_names() {
  std::vector<std::string> names;
  for (const Group& group : suite_groups("all", {})) names.push_back(group.suite);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  names.insert(names.end(), {programs_suite, "gpu", "cpu", "drop-in", "all"});
  return names;
}

std::vector<Group> suite_groups(const std::string& name, const Setup& setup) {
  if (name == "gpu") return gpu_groups(setup);
  if (name == "cpu") return cpu_groups(setup);
  if (name == "drop-in") return drop_in_groups(setup);
  std::vector<Group> groups = gpu_groups(setup);
  std::ranges::move(cpu_groups(setup), std::back_inserter(groups));
  std::ranges::move(drop_in_groups(setup), std::back_inserter(groups));
  std::erase_if(groups, [&](const Group& group) { return name != "all" && name != group.suite; });
  return groups;
}

void keep_jobs(std::vector<Group>& groups, const std::vector<std::string>& routines) {
  if (routines.empty()) return;
  std::set<std::string> known, wanted;
  for (const std::string& routine : routines) wanted.insert(folded(routine));
  for (Group& group : groups) {
    for (const Job& job : group.jobs) known.insert(job.routine);
    std::erase_if(group.jobs, [&](const Job& job) { return !wanted.contains(job.routine); });
  }
  for (const std::string& routine : wanted) {
    if (!known.contains(routine))
      throw UsageError(fmt::format("\"{}\" is not in this suite; choose from {}", routine, fmt::join(known, ", ")));
  }
  std::erase_if(groups, [](const Group& group) { return group.jobs.empty(); });
}

void resize_jobs(Group& group, Index order) {
  const auto same_routine = [](const Job& one, const Job& other) { return one.routine == other.routine; };
  group.jobs.erase(std::unique(group.jobs.begin(), group.jobs.end(), same_routine), group.jobs.end());
  for (Job& job : group.jobs) job.order = order;
}

}  // namespace ballast::tools
