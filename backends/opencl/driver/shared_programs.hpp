#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "backends/opencl/driver/programs.hpp"
#include "backends/opencl/driver/spares.hpp"

namespace ballast::opencl {

// Programs for any number of threads. Builds take turns, and never hold up a kernel that is built already.
class SharedPrograms {
 public:
  // A kernel object keeps its arguments, so each launch has one to itself.
  using KernelLease = Spares<compute::kernel>::Lease;

  SharedPrograms(const compute::context& context, const compute::device& device, const DeviceInfo& info,
                 const Settings& settings)
      : programs_(context, device, info, settings) {}

  // Throws a KernelFault if the program does not build.
  KernelLease kernel(const Program& program, std::string_view name);
  // As Programs::save.
  void save(const Program& program);
  // How many programs are built.
  [[nodiscard]] Index count() const;

 private:
  struct Kernels {
    Kernels(const compute::kernel& first, std::string_view kernel_name)
        : program(first.get_info<cl_program>(CL_KERNEL_PROGRAM)), name(kernel_name) {
      spares.take(first);
    }

    compute::program program;
    std::string name;
    Spares<compute::kernel> spares;
  };

  Kernels* find(const Program& program, std::string_view name);
  Kernels& build(const Program& program, std::string_view name);

  std::mutex building_;  // guards programs_
  Programs programs_;
  mutable std::mutex mutex_;  // guards kernels_
  std::map<Program, std::map<std::string_view, Kernels>> kernels_;
};

}  // namespace ballast::opencl
