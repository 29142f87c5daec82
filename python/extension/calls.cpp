#include "calls.hpp"

#include "failure.hpp"
#include "runtime/invitation.hpp"

namespace ballast::python {
namespace {

// Under the `ballast run` of another release, libballast may lack the extension.
class Invited {
 public:
  explicit Invited(const Handle& handle)
      : invitation_(static_cast<const Invitation*>(handle.table().extension(handle.backend(), invitation_extension))) {
    if (invitation_ != nullptr) invitation_->set(true);
  }
  Invited(const Invited&) = delete;
  Invited& operator=(const Invited&) = delete;
  ~Invited() {
    if (invitation_ != nullptr) invitation_->set(false);
  }

 private:
  const Invitation* invitation_;
};

Call call_for(Step step) {
  switch (step) {
    case Step::copy: return {.operation = Operation::copy};
    case Step::clear: return {.operation = Operation::axpy, .alpha = 0};
    case Step::norm: return {.operation = Operation::reduce, .reduction = Reduction::euclidean_norm};
    default: return {.operation = Operation::mul};
  }
}

}  // namespace

void run_blas(const Handle& handle, Step step, const Shape& shape, const BlasOperands& operands) {
  Call call = call_for(step);
  const std::array views{&call.a, &call.b, &call.c};
  std::array<std::vector<Index>, views.size()> places;
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    const Stack stack = operands[slot].value_or(Stack());
    places[slot] = stack.places(shape);
    // libballast turns places that are evenly spaced back into a stride.
    *views[slot] = stack.matrix();
    views[slot]->batch_stride = 1;
    views[slot]->batch_places = places[slot].data();
  }
  call.batch_count = std::ssize(places.back());
  const Invited invited(handle);
  if (call.batch_count > 0) require_success(handle.run(call));
}

std::pair<Index, Index> run_lapack(const Handle& handle, LapackRoutine routine, const Shape& shape,
                                   const LapackOperands& operands, double rcond) {
  Index info = 0, rank = 0;
  LapackCall call{.routine = routine, .out_of_place = true, .numbers = {rcond}, .info = &info, .count = &rank};
  const std::array views{&call.a, &call.b, &call.u, &call.vt, &call.tau, &call.values};
  std::array<std::vector<Index>, views.size()> places;
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    if (operands[slot]) places[slot] = operands[slot]->places(shape);
  }

  std::vector<Index> pivots(routine == LapackRoutine::gesv ? operands[0].value().matrix().rows : 0);
  if (!pivots.empty())
    call.pivots = {.type = Type::int64, .data = pivots.data(), .rows = std::ssize(pivots), .cols = 1, .row_stride = 1};

  const Invited invited(handle);
  for (std::size_t item = 0; item < places[0].size() && info == 0; ++item) {
    for (std::size_t slot = 0; slot < views.size(); ++slot) {
      if (operands[slot]) *views[slot] = operands[slot]->matrix(places[slot][item]);
    }
    require_success(handle.run_lapack(call));
  }
  return {info, rank};
}

}  // namespace ballast::python
