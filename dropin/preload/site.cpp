#include "dropin/preload/site.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/lazy.hpp"
#include "dropin/blas/library.hpp"

// Ballast does not define this handler, so as not to hide one that a Python module defines.
extern "C" [[gnu::weak]] BALLAST_EXPORT void xerbla_64_(const char* routine, const std::int64_t* position,
                                                        std::size_t length);

namespace ballast::preload {
namespace {

constexpr Index any_extent = std::numeric_limits<Index>::max();

// Returns the routine's name without CBLAS's "_sub".
std::string fortran_routine(const Label& label) { return {label.routine, std::strcspn(label.routine, "_")}; }

// The system backend offers no routine that it knows the library to get wrong.
bool is_trusted(const Site::Plan& plan) {
  const std::string routine = fortran_routine(plan.label);
  if (routine != "scasum" && !routine.ends_with("gemmt") && !routine.ends_with("gemmtr")) return true;
  return plan.system_routine(routine) != nullptr;
}

Index straight_extent_of(const Site::Plan& plan) {
  const bool is_watched = std::isfinite(plan.direct->element_limit) || program_has_cblas_handler();
  if (is_watched || plan.on_cpu == nullptr || plan.on_cpu != plan.own) return -1;
  const double extent = std::cbrt(plan.direct->flop_limit / host::most_flops_a_term);
  return plan.label.level == Level::vectors || std::isinf(extent) ? any_extent : static_cast<Index>(extent);
}

}  // namespace

std::array<std::string, 2> Label::names(Spelling spelling) const {
  if (convention == Convention::fortran) return {spelling.of_fortran(routine), spelling.of_fortran(routine)};
  const std::string plain = std::string("cblas_") + routine;
  return {spelling.of(plain), spelling == wide_spelling ? plain + "_64" : spelling.of(plain)};
}

bool program_has_cblas_handler() { return LoadedObject::all().front().function("cblas_xerbla") != nullptr; }

void* Site::Plan::system_routine(const std::string& routine) const {
  return direct != nullptr ? direct->find(handle, (routine + (is_wide ? "_64_" : "_")).c_str()) : nullptr;
}

void Site::Plan::complain(int position, bool has_layout) const {
  if (label.convention == Convention::cblas)
    return netlib::report_to_cblas_xerbla(label.routine, has_layout ? position + 1 : position);
  if (!is_wide || xerbla_64_ == nullptr) return netlib::report_to_xerbla(label.routine, position);
  const auto name = netlib::name_for_xerbla(label.routine);
  const std::int64_t wide_position = position;
  xerbla_64_(name.data(), &wide_position, std::strlen(name.data()));
}

bool Site::Plan::has_result(ballast_status status) const {
  if (status == BALLAST_DONE) return true;
  if (attached == nullptr || own == nullptr) netlib::end_process(label.routine, ballast_last_error());
  failure_handler.load()(label.routine, ballast_last_error());
  return status == BALLAST_FINISHED_ON_CPU;
}

const Site::Plan& Site::rare_plan(const Label& label) {
  if (InsideBlas::now()) {
    const Plan& inner = made_once(inner_plan_, [&] { return straight_plan(label); });
    if (inner.own != nullptr) return inner;
  }
  ballast_handle* const attached = attached_handle;
  for (const Plan* known = plan_; known != nullptr; known = known->older) {
    if (known->attached == attached) return *known;
  }
  // The setup probes some of the library's routines, which may call others through their gates.
  const InsideBlas inside;
  auto* const made = new Plan(make_plan(label, attached));
  while (!plan_.compare_exchange_weak(made->older, made)) continue;
  return *made;
}

Site::Plan Site::straight_plan(const Label& label) const {
  Plan plan{.label = label,
            .library = library_,
            .own = own_,
            .is_wide = library_->spelling().has_wide_integers(),
            .straight_extent = any_extent};
  for (const std::string& name : label.names(library_->spelling())) {
    if (plan.own == nullptr) plan.own = library_->symbol(name);
  }
  return plan;
}

Site::Plan Site::make_plan(const Label& label, ballast_handle* attached) const {
  Plan plan = straight_plan(label);
  plan.attached = attached;
  if (attached == nullptr && library_->needs_attachment()) return plan;
  const OwnLibrary::Setup& setup = library_->setup();
  const std::string_view stem = label.routine + 1;
  const bool has_other_arguments = setup.returns_complex_by_argument && (stem == "dotu" || stem == "dotc");
  if (plan.own != nullptr && (!setup.is_reached || has_other_arguments)) return plan;

  plan.straight_extent = -1;
  plan.handle = attached != nullptr ? attached : setup.handle();
  plan.direct = netlib::direct_blas(plan.handle);
  plan.lapack = static_cast<const LapackServices*>(ballast_table()->extension(plan.handle, lapack_services_extension));
  if (plan.direct == nullptr) return plan;
  if (label.level == Level::lapack || ((setup.is_cpu_blas || attached != nullptr) && is_trusted(plan)))
    plan.on_cpu = plan.own;
  plan.straight_extent = straight_extent_of(plan);
  return plan;
}

}  // namespace ballast::preload
