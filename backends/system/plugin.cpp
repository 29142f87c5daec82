#include "backends/reference/cpu_backend.hpp"
#include "backends/reference/reference.hpp"
#include "backends/reference/routines.hpp"
#include "backends/reference/widening.hpp"
#include "backends/system/fortran.hpp"
#include "backends/system/lapack.hpp"
#include "backends/system/profile.hpp"
#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/layout.hpp"
#include "plugin_api/extensions/system_routines.hpp"

namespace ballast::system_blas {
namespace {

constexpr const char* plugin_name = "system";

[[nodiscard]] bool translate(const Call& item, Fortran& blas) {
  // Libraries differ in what they read and write when there is nothing to add, but the ABI specifies it.
  if (item.c.empty() || (item.a.type != Type::none && !reads_inputs(item) && !item.has_window())) {
    blas.run_plainly(item);
    return true;
  }
  if (item.has_window()) return true;  // compute() takes such a call apart.
  const Operation operation = item.operation;
  const auto either_way = [&](auto level) {
    return level(item, blas) ||
           (!is_reduction(operation) && !applies_triangle(operation) && level(transposed(item), blas));
  };
  if (is_product_or_solve(operation)) return either_way(level2) || either_way(level3);
  if (!either_way(level1)) blas.run_plainly(item);
  return true;
}

// All items of a batch have one form, so the first stands for them all.
bool rehearse(const Call& call, Fortran& blas) {
  Call in_float = call;
  for (View* view : {&in_float.a, &in_float.b, &in_float.c}) {
    if (!is_half(view->type)) continue;
    view->type = Type::float32;
    *view = compact_layout(*view, 1);
  }
  return reference::supports(call) && translate(in_float, blas) && blas.possible();
}

class SystemBackend final : public CpuBackend {
 public:
  explicit SystemBackend(const Settings& settings)
      : CpuBackend(plugin_name, settings), library_(Library::load(settings.system_blas)) {
    settings.log().info("the system BLAS is {}", library_.path());
  }

  std::span<const ballast_device> devices() override { return {&device_, 1}; }

  Ability query(const Call& call) override {
    Fortran blas(library_, computed_type(call.type()));
    return rehearse(call, blas) ? Ability::able : Ability::unable;
  }

  const void* extension(std::string_view name) override {
    return name == system_routines_extension ? &routines_ : nullptr;
  }

 private:
  void compute(const Call& call) override {
    Fortran blas(library_, computed_type(call.type()));
    if (!rehearse(call, blas)) {
      throw Error(Status::unsupported, "{} has no routine for these operands in host memory with 32-bit sizes",
                  library_.path());
    }
    const auto run_step = [this](const Call& step) { run_somehow(step); };
    // The float copies no longer share an array, so they may need another routine than the rehearsal found.
    if (half_type_of(call) != Type::none) return reference::run_widened(call, run_step);
    blas.end_rehearsal();
    reference::for_each_batch_item(call, [&](const Call& item) {
      if (item.has_window()) return reference::run_windowed(item, run_step);
      if (!translate(item, blas)) reference::run(item);
    });
  }

  void run_somehow(const Call& step) { query(step) == Ability::able ? compute(step) : reference::run(step); }

  void solve(const LapackCall& call) override {
    SystemPrimitives(library_, [this](const Call& step) { run_somehow(step); }).run_lapack(call);
  }

  Library library_;
  Profile profile_{library_.path()};
  SystemRoutines routines_{
      .size = sizeof(SystemRoutines),
      .find = [](ballast_backend* backend,
                 const char* name) { return static_cast<SystemBackend*>(backend)->library_.find(name); },
      .path = library_.path().c_str(),
      .description = profile_.description().c_str(),
      .is_netlibs = profile_.is_netlibs(),
      .threads = [](ballast_backend* backend) { return static_cast<SystemBackend*>(backend)->profile_.threads(); }};
  ballast_device device_ = cpu_device(library_.path().c_str());
};

}  // namespace
}  // namespace ballast::system_blas

const ballast_plugin* ballast_plugin_entry() {
  return ballast::plugin_table<ballast::system_blas::SystemBackend>(ballast::system_blas::plugin_name);
}
