#include "core/work.hpp"

#include <array>

#include "core/call_facts.hpp"
#include "core/types.hpp"

namespace ballast {
namespace {

// Returns the two letters that BLAS uses for this kind of matrix, such as "gb" or "hp".
std::string kind_of(const View& view) {
  constexpr std::array<std::string_view, 4> full{"ge", "sy", "he", "tr"};
  std::string kind(full.at(static_cast<std::size_t>(view.structure)));
  if (view.storage != Storage::full) kind.back() = view.packed() ? 'p' : 'b';
  return kind;
}

std::string product_name(const Call& call) {
  const View& c = call.c;
  if (!c.dense()) {
    const bool twice = call.operation == Operation::mul2;
    if (!twice && (call.a.data != call.b.data || call.a.offset != call.b.offset)) return "gemmtr";
    return kind_of(c) + (twice ? "r2" : "r") + (call.a.cols == 1 ? "" : "k");
  }
  const std::string kind = kind_of(call.a.dense() ? call.b : call.a);
  if (c.rows == 1 || c.cols == 1) return kind + "mv";
  return call.a.cols == 1 ? "ger" : kind + "mm";
}

std::string reduction_name(const Call& call) {
  // The names are in the order of the enum Reduction.
  constexpr std::array<std::string_view, 8> stems{"dot", "asum", "nrm2", "amax", "sum", "amin", "max", "min"};
  const bool has_real_result = is_complex(call.type()) && !is_complex(call.c.type);
  return fmt::format("{}{}{}", gives_index(call.reduction) || has_real_result ? precision_name(call.c.type) : "",
                     precision_name(call.type()), stems.at(static_cast<std::size_t>(call.reduction)));
}

std::string stem_of(const Call& call) {
  const char* operand = call.c.cols == 1 ? "v" : "m";
  switch (call.operation) {
    case Operation::copy: return "copy";
    case Operation::swap: return "swap";
    case Operation::scal: return "scal";
    case Operation::axpy: return call.beta == 1.0 ? "axpy" : call.c.cols == 1 ? "axpby" : "omatcopy";
    case Operation::move: return "imatcopy";
    case Operation::hadamard: return "hadamard";
    case Operation::unfold: return "im2col";
    case Operation::fold: return "col2im";
    case Operation::convolve: return "convgemm";
    case Operation::rot: return "rot";
    case Operation::dot: return !is_complex(call.type()) ? "dot" : call.a.conjugate ? "dotc" : "dotu";
    case Operation::trmul: return kind_of(call.a) + "m" + operand;
    case Operation::trsolve: return kind_of(call.a) + "s" + operand;
    default: return product_name(call);
  }
}

}  // namespace

double operand_bytes(const Call& call) {
  const auto bytes = [&](const View& view) {
    const Index items = stored_items(view, call.batch_count);
    return static_cast<double>(stored_elements(view)) * static_cast<double>(items * bytes_of(view.type));
  };
  const bool b_is_a = call.b.data != nullptr && call.b.data == call.a.data && call.b.offset == call.a.offset;
  const double inputs = reads_inputs(call) ? bytes(call.a) + (b_is_a ? 0 : bytes(call.b)) : 0;
  return inputs + (bytes(call.c) + (call.writes_b() ? bytes(call.b) : 0)) * (reads_output(call) ? 2 : 1);
}

std::string routine_name(const Call& call) {
  if (call.operation == Operation::reduce) return reduction_name(call);
  return std::string(precision_name(call.type())) + stem_of(call);
}

}  // namespace ballast
