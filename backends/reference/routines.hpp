// The three kinds of operation. Each takes a call in s, d, c or z with an output that is not empty.
#pragma once

#include "ballast/call.hpp"

namespace ballast::reference {

void run_elementwise(const Call& call);
void run_reduction(const Call& call);
void run_product(const Call& call);

template <class Action>
void for_each_stored(const View& view, Action action) {
  for (Index j = 0; j < view.cols; ++j) {
    const Range rows = view.stored_rows(j);
    for (Index i = rows.begin; i < rows.end; ++i) action(i, j);
  }
}

template <class Routine>
void for_each_batch_item(const Call& call, Routine&& routine) {
  Call item = call;
  item.batch_count = 1;
  for (Index index = 0; index < call.batch_count; ++index) {
    item.a = call.a.batch_item(index);
    item.b = call.b.batch_item(index);
    item.c = call.c.batch_item(index);
    routine(item);
  }
}

}  // namespace ballast::reference
