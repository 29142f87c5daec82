#include "dropin/preload/blas_gate.hpp"

namespace ballast::preload {

bool Server::run(const Call& call) const {
  const InsideBlas inside;
  if (plan.on_cpu == nullptr) {
    const bool is_open = plan.handle != nullptr;
    if (plan.has_result(is_open ? ballast_table()->run(plan.handle, AbiCall(call).get()) : BALLAST_FAILED)) return true;
    own();
    return false;
  }
  bool stayed = false;
  auto stay = [&] {
    own();
    stayed = true;
  };
  const netlib::Verdict verdict = netlib::Probe::run(call);
  if (call.c.empty()) {
    stay();
  } else if (verdict.level3_flops < plan.direct->flop_limit && verdict.elements < plan.direct->element_limit) {
    plan.direct->calls->add();
    stay();
  } else {
    const ballast_status status = plan.direct->run(plan.handle, AbiCall(call).get(), OwnCall::of(stay));
    if (!plan.has_result(status) && !stayed) stay();
  }
  return !stayed;
}

bool Server::skip(Type /*type*/) const {
  if (plan.on_cpu == nullptr) return true;
  own();
  return false;
}

// Arguments that the standard forbids go to the library, which may accept them or report them in its own way.
bool Server::reject(const char* /*routine*/, const detail::BadArgument& bad) const {
  if (plan.own == nullptr || (plan.label.convention == Convention::cblas && program_has_cblas_handler())) {
    plan.complain(bad.parameter.position, has_layout);
  } else {
    own();
  }
  return false;
}

}  // namespace ballast::preload
