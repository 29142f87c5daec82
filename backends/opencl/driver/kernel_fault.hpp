#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace ballast::opencl {

enum class Verdict { passed, not_applicable, failed_to_build, failed_to_run, wrong };

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"passed", "not applicable", "failed to build", "failed to run", "wrong"};
  return names.at(static_cast<std::size_t>(verdict));
}

// Reports a failure that is blamed on a set of kernel parameters, as opposed to a full or lost device.
class KernelFault : public Error {
 public:
  KernelFault(Verdict verdict, const std::string& detail)
      : Error(Status::failed, "{}: {}", name_of(verdict), detail), verdict_(verdict) {}

  [[nodiscard]] Verdict verdict() const { return verdict_; }

 private:
  Verdict verdict_;
};

}  // namespace ballast::opencl
