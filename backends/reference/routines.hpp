// There is one function for each kind of operation. Each takes a call in s, d, c or z with an output that is not empty.
#pragma once

#include <functional>

#include "core/call_facts.hpp"

namespace ballast::reference {

void run_elementwise(const Call& call);
void run_reduction(const Call& call);
void run_product(const Call& call);
// A convolution hands its products to `multiply`.
void run_windowed(const Call& call, const std::function<void(const Call&)>& multiply);

template <class Routine>
void for_each_batch_item(const Call& call, Routine&& routine) {
  for (Index item = 0; item < call.batch_count; ++item) routine(batch_item(call, item));
}

}  // namespace ballast::reference
