#include "backends/reference/widening.hpp"

#include <vector>

#include "backends/reference/routines.hpp"
#include "core/call_facts.hpp"
#include "core/layout.hpp"

namespace ballast::reference {
namespace {

template <class From, class To>
void convert(const View& from, const View& to) {
  if (runs_along_rows(from) && !runs_along_rows(from.transposed())) {
    return convert<From, To>(from.transposed(), to.transposed());
  }
  for_each_stored(from, [&](Index i, Index j) {
    static_cast<To*>(to.data)[to.position(i, j)] =
        static_cast<To>(static_cast<const From*>(from.data)[from.position(i, j)]);
  });
}

// Holds a float copy of one batch item of a half-precision operand. An operand of another type is not copied.
template <class Half>
class WideCopy {
 public:
  WideCopy(const View& model, bool is_used) : view_(model) {
    if (model.type != type_of<Half>) return;
    view_.type = Type::float32;
    view_ = compact_layout(view_, 1);
    floats_.resize(is_used ? footprint(view_).end : 0);
    view_.data = floats_.data();
  }

  View of(const View& item, bool is_read) {
    if (item.type != type_of<Half>) return item;
    if (is_read) convert<Half, float>(item, view_);
    return view_;
  }

  void round_into(const View& item) const {
    if (item.type == type_of<Half>) convert<float, Half>(view_, item);
  }

 private:
  View view_;
  std::vector<float> floats_;
};

template <class Half>
void run_items(const Call& call, const std::function<void(const Call&)>& run) {
  const bool reads_a = reads_inputs(call), reads_b = reads_a || call.writes_b();
  WideCopy<Half> a(call.a, reads_a), b(call.b, reads_b), c(call.c, true);
  for_each_batch_item(call, [&](const Call& item) {
    Call wide = item;
    wide.a = a.of(item.a, reads_a);
    wide.b = b.of(item.b, reads_b);
    wide.c = c.of(item.c, reads_output(item));
    run(wide);
    if (call.writes_b()) b.round_into(item.b);
    c.round_into(item.c);
  });
}

}  // namespace

void run_widened(const Call& call, const std::function<void(const Call&)>& run) {
  if (!updates_in_order(call)) {
    return half_type_of(call) == Type::float16 ? run_items<Float16>(call, run) : run_items<BFloat16>(call, run);
  }
  // With an output of stride 0, each update of its one element is rounded separately.
  for_each_stored(call.c, [&](Index i, Index j) {
    Call update = call;
    for (View* view : {&update.a, &update.b, &update.c}) {
      if (view->type != Type::none) *view = view->block({i, i + 1}, {j, j + 1});
    }
    run_widened(update, run);
  });
}

}  // namespace ballast::reference
