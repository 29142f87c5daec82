#include "dropin/preload/blas_gate.hpp"

namespace ballast::preload {

bool Server::run(const Call& call) const {
  const InsideBlas inside;
  if (plan.on_cpu != nullptr) {
    const netlib::Verdict verdict = netlib::Probe::run(call);
    if (verdict.level3_flops < plan.direct->flop_limit && verdict.elements < plan.direct->element_limit) {
      plan.direct->calls->add();
      own.make(own.context);
      return false;
    }
  }
  netlib::Library{plan.handle, plan.label.routine}.run(call);
  return true;
}

bool Server::skip(Type /*type*/) const {
  if (plan.on_cpu == nullptr) return true;
  own.make(own.context);
  return false;
}

// Arguments that the standard forbids are the library's to judge: it may allow them, and has its own way to refuse
// them.
bool Server::reject(const char* /*routine*/, const detail::BadArgument& bad) const {
  if (plan.own == nullptr || (plan.label.convention == Convention::cblas && program_has_cblas_handler())) {
    plan.complain(bad.parameter.position, has_layout);
  } else {
    own.make(own.context);
  }
  return false;
}

}  // namespace ballast::preload
