#include "backends/reference/reference.hpp"

#include "backends/reference/routines.hpp"
#include "support/call_facts.hpp"
#include "support/error.hpp"

namespace ballast::reference {

bool supports(const Call& call) { return has_blas_types(call) && !call.uses_device_memory(); }

void run(const Call& call) {
  if (!supports(call)) {
    throw Error(Status::unsupported, "{}: the reference backend takes only {}", summary(call),
                call.uses_device_memory() ? "host memory" : "operands of one precision, s, d, c or z");
  }
  if (call.c.empty()) return;
  if (call.operation <= Operation::rot) return run_elementwise(call);
  if (call.operation <= Operation::reduce) return run_reduction(call);
  run_product(call);
}

}  // namespace ballast::reference
