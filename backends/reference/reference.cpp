#include "backends/reference/reference.hpp"

#include "backends/reference/routines.hpp"
#include "backends/reference/widening.hpp"
#include "core/call_facts.hpp"
#include "core/error.hpp"

namespace ballast::reference {

bool supports(const Call& call) { return has_supported_types(call) && !call.uses_device_memory(); }

void run(const Call& call) {
  if (!supports(call)) {
    throw Error(Status::unsupported, "{}: the reference backend takes only {}", summary(call),
                call.uses_device_memory() ? "host memory" : "operands of one precision");
  }
  if (call.c.empty()) return;
  if (half_type_of(call) != Type::none) return run_widened(call, run);
  if (call.has_window()) return run_windowed(call, run_product);
  if (is_elementwise(call.operation)) return run_elementwise(call);
  if (is_reduction(call.operation)) return run_reduction(call);
  run_product(call);
}

}  // namespace ballast::reference
