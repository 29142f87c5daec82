#pragma once

#include <map>
#include <string>
#include <string_view>

#include "backends/opencl/driver/binary_cache.hpp"
#include "backends/opencl/driver/compute.hpp"
#include "backends/opencl/model/device_info.hpp"
#include "backends/opencl/model/program.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// The programs of one device in one context, built or loaded at their first use.
class Programs {
 public:
  Programs(compute::context context, compute::device device, const DeviceInfo& info, const Settings& settings);

  // Throws a KernelFault, with the start of the compiler's log, if the program does not build.
  compute::kernel& kernel(const Program& program, std::string_view name);
  // Puts a built program in the cache. After its first run is best: some drivers compile only then.
  void save(const Program& program);

 private:
  struct Built {
    compute::program program;
    bool saved = false;
    std::map<std::string_view, compute::kernel> kernels{};
  };

  Built& built(const Program& program);
  [[nodiscard]] std::string cache_key(const Program& program) const;
  [[nodiscard]] std::optional<compute::program> load(const Program& program) const;
  [[nodiscard]] compute::program compile(const Program& program) const;

  compute::context context_;
  compute::device device_;
  std::string device_key_;
  Log log_;
  BinaryCache cache_;
  std::map<Program, Built> built_;
};

}  // namespace ballast::opencl
