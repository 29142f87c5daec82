#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "backends/opencl/driver/binary_cache.hpp"
#include "backends/opencl/driver/compute.hpp"
#include "backends/opencl/driver/spares.hpp"
#include "backends/opencl/model/device_info.hpp"
#include "backends/opencl/model/program.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// Holds the programs of one device in one context, and builds or loads each at its first use. It is thread-safe. Builds
// run one at a time, but never delay a kernel whose program is already built.
class Programs {
 public:
  // A kernel object keeps its arguments, so only one thread may use it at a time.
  using KernelLease = Spares<compute::kernel>::Lease;

  Programs(compute::context context, compute::device device, const DeviceInfo& info, const Settings& settings);

  // Throws a KernelFault if the driver cannot make the kernel; after a failed build it quotes the compiler's log.
  KernelLease kernel(const Program& program, std::string_view name);
  // Puts a built program in the cache. Call it after the first run, because some drivers compile only then.
  void save(const Program& program);
  // Returns how many programs have been built or loaded.
  [[nodiscard]] Index count() const;

 private:
  struct Built {
    compute::program program;
    bool saved = false;
    std::map<std::string_view, Spares<compute::kernel>> kernels{};
  };

  Built* find(const Program& program);
  Built& built(const Program& program);
  [[nodiscard]] std::string cache_key(const Program& program) const;
  [[nodiscard]] std::optional<compute::program> load(const Program& program) const;
  [[nodiscard]] compute::program compile(const Program& program) const;

  compute::context context_;
  compute::device device_;
  std::string device_key_;
  Log log_;
  std::mutex building_;  // This guards the cache and `saved`, and is held during a build.
  BinaryCache cache_;
  mutable std::mutex mutex_;  // This guards the maps, and is held only briefly.
  std::map<Program, Built> built_;
};

}  // namespace ballast::opencl
