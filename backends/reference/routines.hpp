// The three groups of operations. Each takes a supported call with an output that is not empty.
#pragma once

#include "ballast/call.hpp"

namespace ballast::reference {

void run_elementwise(const Call& call);  // copy, swap, scal, axpy, rot
void run_reduction(const Call& call);    // dot, reduce
void run_product(const Call& call);      // mul, mul2, trmul, trsolve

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
