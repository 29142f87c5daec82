// These functions derive properties of a valid call that do not depend on the backend.
#pragma once

#include <cstddef>
#include <string>

#include "ballast/call.hpp"
#include "core/view_facts.hpp"

namespace ballast {

// Every operation is a reduction, a product or solve, one that has a window, or elementwise.
constexpr bool is_reduction(Operation operation) {
  return operation == Operation::dot || operation == Operation::reduce;
}
constexpr bool is_product_or_solve(Operation operation) {
  using enum Operation;
  return operation == mul || operation == mul2 || operation == trmul || operation == trsolve;
}
constexpr bool is_elementwise(Operation operation) {
  return !is_reduction(operation) && !is_product_or_solve(operation) && operation < Operation::unfold;
}

constexpr bool applies_triangle(Operation operation) {
  return operation == Operation::trmul || operation == Operation::trsolve;
}

constexpr bool has_alpha(Operation operation) {
  using enum Operation;
  return operation != copy && operation != swap && operation != rot && !is_reduction(operation) && operation < unfold;
}

constexpr bool has_beta(Operation operation) {
  using enum Operation;
  return operation == axpy || operation == dot || operation == mul || operation == mul2 || operation == hadamard;
}

constexpr bool reads_inputs(const Call& call) {
  return call.a.type != Type::none && !call.a.empty() && (!has_alpha(call.operation) || call.alpha != 0.0);
}

constexpr bool reads_output(const Call& call) {
  switch (call.operation) {
    case Operation::copy:
    case Operation::move:
    case Operation::unfold:
    case Operation::convolve:
    case Operation::reduce: return false;
    case Operation::trmul:
    case Operation::trsolve: return call.alpha != 0.0;
    default: return !has_beta(call.operation) || call.beta != 0.0;
  }
}

// Returns whether the call copies between a half type and float.
constexpr bool converts(const Call& call) { return call.operation == Operation::copy && call.a.type != call.c.type; }

// Returns the half type among the call's operands, or Type::none.
constexpr Type half_type_of(const Call& call) {
  return is_half(call.type()) ? call.type() : is_half(call.c.type) ? call.c.type : Type::none;
}

// Returns the type of a reduction's result for a vector of `type`.
constexpr Type result_type(Reduction reduction, Type type) {
  if (gives_index(reduction)) return Type::int64;
  return reduction == Reduction::none || reduction == Reduction::sum ? type : real_type(type);
}

// Returns whether the call is a product or solve that reads its inputs and has all operands in full storage.
bool is_full_product_or_solve(const Call& call);

// Returns whether an elementwise call on matrices reads a row-major a. It assumes that c is column-major.
bool transposes_input(const Call& call);

// Returns whether an output has stride 0, so that one element receives each update in turn.
bool updates_in_order(const Call& call);

// Returns whether the call can be run again, with the same result, after part of its output has been written.
bool can_start_again(const Call& call);

// Returns whether the combination of types is supported. All operands and sums must have one precision, except in
// dsdot, in the results of reductions, and in a copy that converts.
bool has_supported_types(const Call& call);

// Returns the call with a, b and c pointing to the three buffers.
Call on_buffers(Call call, Memory memory, const std::array<void*, 3>& buffers);

// Returns the view of a number in a device buffer, or a view without a type if there is none.
View view_of(const DeviceNumber& number);

// Returns one item of a batch as a call of its own.
Call batch_item(Call call, Index item);

// Returns an equivalent call on transposed operands. The operation must be elementwise, mul or mul2.
Call transposed(const Call& call);

// Estimates the number of real floating-point operations.
double flop_count(const Call& call);

// Describes the call for a message, as in "d mul 64x32x8".
std::string summary(const Call& call);

}  // namespace ballast
