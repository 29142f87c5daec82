// What follows from a valid call alone, for any backend.
#pragma once

#include <cstddef>
#include <string>

#include "ballast/call.hpp"
#include "core/view_facts.hpp"

namespace ballast {

// Each operation is of one of these three kinds.
constexpr bool is_reduction(Operation operation) {
  return operation == Operation::dot || operation == Operation::reduce;
}
constexpr bool is_product_or_solve(Operation operation) {
  using enum Operation;
  return operation == mul || operation == mul2 || operation == trmul || operation == trsolve;
}
constexpr bool is_elementwise(Operation operation) {
  return !is_reduction(operation) && !is_product_or_solve(operation);
}

constexpr bool applies_triangle(Operation operation) {
  return operation == Operation::trmul || operation == Operation::trsolve;
}

constexpr bool has_alpha(Operation operation) {
  using enum Operation;
  return operation != copy && operation != swap && operation != rot && !is_reduction(operation);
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
    case Operation::reduce: return false;
    case Operation::trmul:
    case Operation::trsolve: return call.alpha != 0.0;
    default: return !has_beta(call.operation) || call.beta != 0.0;
  }
}

// The type of a reduction's result, for a vector of `type`.
constexpr Type result_type(Reduction reduction, Type type) {
  if (gives_index(reduction)) return Type::int64;
  return reduction == Reduction::none || reduction == Reduction::sum ? type : real_type(type);
}

// Whether it is a product or solve in full storage, with inputs to read.
bool is_full_product_or_solve(const Call& call);

// Whether a lies along its rows, in an elementwise call on matrices whose c runs down its columns.
bool transposes_input(const Call& call);

// Whether an output is a vector of stride 0, whose one element takes each update in turn.
bool updates_in_order(const Call& call);

// Whether the call gives the same result after part of its output has been written.
bool can_start_again(const Call& call);

// Whether all operands have one precision and sums are kept in it, reductions' results and dsdot aside. The half types
// lack the operations that would have to round on the way: mul2, trmul and trsolve.
bool has_supported_types(const Call& call);

// Puts a, b and c in the three buffers.
Call on_buffers(Call call, Memory memory, const std::array<void*, 3>& buffers);

// One item of a batch, as a call of its own.
Call batch_item(Call call, Index item);

// The same result with every operand transposed, for any operation but dot, reduce, trmul and trsolve.
Call transposed(const Call& call);

// Real floating-point operations, about.
double flop_count(const Call& call);

// For messages, as in "d mul 64x32x8".
std::string summary(const Call& call);

}  // namespace ballast
