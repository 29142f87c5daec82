#include "backends/cpu_backend.hpp"
#include "backends/reference/reference.hpp"
#include "backends/reference/routines.hpp"
#include "backends/system/fortran.hpp"
#include "backends/system/routines_extension.hpp"
#include "support/call_facts.hpp"
#include "support/error.hpp"

namespace ballast::system_blas {
namespace {

constexpr const char* plugin_name = "system";

bool translate(const Call& item, Fortran& blas) {
  // Libraries differ in what they read and write when there is nothing to add, and the ABI does not.
  if (item.c.empty() || (item.a.type != Type::none && !reads_inputs(item))) {
    blas.run_plainly(item);
    return true;
  }
  const Operation operation = item.operation;
  const bool transposable = operation <= Operation::rot || operation == Operation::mul || operation == Operation::mul2;
  const auto either_way = [&](auto level) {
    return level(item, blas) || (transposable && level(transposed(item), blas));
  };
  return operation < Operation::mul ? either_way(level1) : either_way(level2) || either_way(level3);
}

// All items of a batch have one form, so the first stands for them all.
bool rehearse(const Call& call, Fortran& blas) {
  return reference::supports(call) && translate(call, blas) && blas.possible();
}

class SystemBackend final : public CpuBackend {
 public:
  explicit SystemBackend(const Settings& settings)
      : CpuBackend(plugin_name, settings), library_(Library::load(settings.system_blas)) {
    settings.log().info("the system BLAS is {}", library_.path());
  }

  std::span<const ballast_device> devices() override { return {&device_, 1}; }

  Ability query(const Call& call) override {
    Fortran blas(library_, call.type());
    return rehearse(call, blas) ? Ability::able : Ability::unable;
  }

  const void* extension(std::string_view name) override {
    static constexpr SystemRoutines routines{sizeof(routines), [](ballast_backend* backend, const char* fortran_name) {
                                               return static_cast<SystemBackend*>(backend)->library_.find(fortran_name);
                                             }};
    return name == system_routines_extension ? &routines : nullptr;
  }

 private:
  void compute(const Call& call) override {
    Fortran blas(library_, call.type());
    if (!rehearse(call, blas)) {
      throw Error(Status::unsupported, "{} has no routine for these operands in host memory with 32-bit sizes",
                  library_.path());
    }
    blas.end_rehearsal();
    reference::for_each_batch_item(call, [&](const Call& item) { translate(item, blas); });
  }

  Library library_;
  ballast_device device_ = cpu_device(library_.path().c_str());
};

}  // namespace
}  // namespace ballast::system_blas

const ballast_plugin* ballast_plugin_entry() {
  return ballast::plugin_table<ballast::system_blas::SystemBackend>(ballast::system_blas::plugin_name);
}
