// These helpers build views without data, for the calls that the self-check and the tuner make.
#pragma once

#include "backends/opencl/model/form.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl::sample {

// Sample calls are resized, so any order above 1 will do that route() gives to their family.
inline constexpr Index order = 8;

constexpr View matrix(Type type, Index rows = order, Index cols = order) {
  return dense_view(type, Memory::opencl, nullptr, rows, cols, rows);
}

constexpr View vector(Type type, Index rows = order, Index stride = 1) {
  View view = matrix(type, rows, 1);
  view.row_stride = stride;
  view.offset = stride < 0 ? (1 - rows) * stride : 0;
  return view;
}

// Turns the call into a batch of three whose offsets come from a list.
inline Call listed(Call call) {
  call.batch_count = std::ssize(uneven_places);
  for (View* view : {&call.a, &call.b, &call.c}) {
    if (view->type == Type::none) continue;
    view->batch_stride = footprint(*view).size();
    view->batch_places = uneven_places.data();
  }
  return call;
}

// Returns a matrix whose lower triangle is stored. Transpose the view to get an upper one.
constexpr View lower(Type type, Structure structure, Storage storage = Storage::full, Index rows = order) {
  View view = matrix(type, rows, rows);
  view.structure = structure == Structure::hermitian && !is_complex(type) ? Structure::symmetric : structure;
  view.storage = storage;
  view.lower_band = storage == Storage::band ? 2 : 0;
  return view;
}

}  // namespace ballast::opencl::sample
