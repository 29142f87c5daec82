#pragma once

#include "backends/opencl/proof/cases/check_case.hpp"
#include "tools/conformance/rules.hpp"

namespace ballast::tools::conformance {

// Returns small calls without data. They cover every form of the selected kernel families, at several sizes and in
// batches.
std::vector<Call> probe_calls(const CheckOptions& selection, Type type);

// Returns the first of those calls that the backend can run. Throws if there is none.
Call supported_call(const Subject& subject, const OpenedBackend& opened);

// Holds a call whose host operands lie between guard zones. Elements that must not be read are NaN.
class Probe {
 public:
  Probe(const Call& sized, const opencl::Round& round);
  explicit Probe(const Call& sized) : Probe(sized, opencl::integer_rounds(sized).front()) {}

  [[nodiscard]] Call call() { return actual_.on_host(); }

  // These throw unless all memory matches the reference's result or, for the second, its initial contents. The message
  // starts with `context`.
  void require_right(std::string_view context);
  void require_untouched(std::string_view context) { require_same(start_, 0, context); }

 private:
  void require_same(opencl::CheckCase& wanted, double tolerance, std::string_view context);

  double tolerance_;
  opencl::CheckCase start_;
  opencl::CheckCase actual_;
};

}  // namespace ballast::tools::conformance
