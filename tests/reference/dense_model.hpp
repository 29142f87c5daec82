// The formulas of plugin.h, written out naively and apart from the product's own index arithmetic.
#pragma once

#include <optional>

#include "ballast/call.hpp"

namespace ballast::test {

// Where element (i, j) is kept, if it is.
std::optional<Index> place_of(const View& view, Index i, Index j);

Scalar load(const View& view, Index place);
void store(const View& view, Index place, Scalar value);

void run_model(const Call& call);

}  // namespace ballast::test
