// How many threads the CPU BLAS is priced at.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "core/os/linux/cgroups.hpp"
#include "core/os/threads.hpp"
#include "runtime/machine.hpp"
#include "tests/support/files.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

struct SystemBlas {
  explicit SystemBlas(const std::filesystem::path& file)
      : plugin(plugin_file("system"), {.system_blas = file.c_str()}) {}

  [[nodiscard]] const SystemRoutines& library() const {
    return *static_cast<const SystemRoutines*>(plugin.table().extension(plugin.backend(), system_routines_extension));
  }
  [[nodiscard]] int threads() const { return library().threads(plugin.backend()); }

  OpenedPlugin plugin;
};

TEST(BlasThreads, FollowOpenBlasAsItIsChangedUpToTheCores) {
  void* const openblas = dlopen("libopenblas.so.0", RTLD_NOW);
  SKIP_UNLESS(openblas != nullptr, "OpenBLAS");
  const auto set_threads = reinterpret_cast<void (*)(int)>(dlsym(openblas, "openblas_set_num_threads"));
  const SystemBlas blas("libopenblas.so.0");
  EXPECT_THAT(blas.library().description, testing::StartsWith("OpenBLAS 0."));
  const int before = blas.threads();
  for (const int count : {1, 2, 3}) {
    set_threads(count);
    EXPECT_EQ(blas.threads(), std::min(count, host::available_cores()));
  }
  set_threads(before);
}

TEST(BlasThreads, AreOneForNetlibs) {
  SKIP_UNLESS(std::filesystem::exists(NETLIB_BLAS), "libblas3");
  const ScopedVariables many(Variables{{"OMP_NUM_THREADS", "8"}});
  const SystemBlas blas(NETLIB_BLAS);
  EXPECT_EQ(blas.threads(), 1);
  EXPECT_EQ(host::blas_of(&blas.library()).kind, costs::BlasKind::plain);
}

TEST(BlasThreads, ComeFromTheVariablesForALibraryThatCannotBeAsked) {
  for (const int count : {1, 1000}) {
    const ScopedVariables limit(Variables{{"OPENBLAS_NUM_THREADS", std::to_string(count)}});
    const SystemBlas blas(built("tests/lib/libodd_blas_int32_t.so"));
    EXPECT_EQ(blas.threads(), std::min(count, host::available_cores()));
    EXPECT_EQ(host::blas_of(&blas.library()).kind, costs::BlasKind::tuned);
  }
}

TEST(BlasThreads, AreCappedByTheTightestControlGroup) {
  const auto cores_with = [](const Variables& files) {
    const TemporaryFolder root;
    for (const auto& [name, text] : files) {
      create_directories((root / name).parent_path());
      write_file(root / name, text);
    }
    return cores_within_cgroups(16, root.path());
  };
  EXPECT_EQ(cores_with({}), 16);
  EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "50000 100000\n"}}), 1);
  EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/job/step\n"},
                        {"sys/fs/cgroup/job/cpu.max", "250000 100000\n"},
                        {"sys/fs/cgroup/job/step/cpu.max", "max 100000\n"}}),
            3);
  EXPECT_EQ(cores_with({{"proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/job\n"},
                        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
                        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                        {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "400000\n"},
                        {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n"}}),
            4);
}

}  // namespace
}  // namespace ballast::test
