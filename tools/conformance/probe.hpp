#pragma once

#include "backends/opencl/proof/cases/check_case.hpp"
#include "tools/conformance/rules.hpp"

namespace ballast::tools::conformance {

// Small calls without data: every form that the selected kernel families have, at several sizes and in batches.
std::vector<Call> probe_calls(const CheckOptions& selection, Type type);

// The first of them that the backend is able to run. Throws if there is none.
Call supported_call(const Subject& subject, const OpenedBackend& opened);

// A call on host operands between guard zones, where what must not be read is NaN.
class Probe {
 public:
  Probe(const Call& sized, const opencl::Round& round);
  explicit Probe(const Call& sized) : Probe(sized, opencl::integer_rounds(sized).front()) {}

  [[nodiscard]] Call call() { return actual_.on_host(); }

  // Each throws, starting with `context`, unless every byte is as the reference leaves it, or as it was at first.
  void require_right(std::string_view context);
  void require_untouched(std::string_view context) { require_same(start_, 0, context); }

 private:
  void require_same(opencl::CheckCase& wanted, double tolerance, std::string_view context);

  double tolerance_;
  opencl::CheckCase start_;
  opencl::CheckCase actual_;
};

}  // namespace ballast::tools::conformance
