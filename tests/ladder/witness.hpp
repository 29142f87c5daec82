// Calls on which mutants are tried, and the self-check that a user's call of that form would start.
#pragma once

#include <ostream>

#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/model/kernel_family.hpp"
#include "backends/opencl/model/launch.hpp"

namespace ballast::test {

using opencl::Verdict;

// A call, sized so that it takes the path that a mutant is on. It runs on the tuned parameters of the family's subject.
struct Witness {
  Call form;
  opencl::CheckShape shape{37, 23, 11};
  opencl::Parameters parameters{};  // others than those
};

namespace witness {

Witness axpy(Type type = Type::float64, Index length = 301);
Witness conjugated_axpy();
Witness rot();
Witness dot(Type type = Type::float64, Index length = 301);
Witness reduction(Reduction reduction, Index length = 301, Type type = Type::float64);
Witness gemv(Index order = 37);
Witness transposed_gemv(Index order);
Witness long_gemv();
Witness structured_mv(Type type, Structure structure, Storage storage);
Witness ger();
Witness her2(Index depth = 1);
Witness trsm(Index order = 7, Type type = Type::float64);
Witness unit_trsm();
Witness trmm(Index order);
Witness trsv();
Witness transpose(Index order = 37);
Witness transpose_in_place();
Witness hadamard();
Witness listed_gemm();
Witness hemm();
Witness hemm_in_place();
Witness gemm(Type type = Type::float64, opencl::CheckShape shape = {37, 23, 11});
Witness long_gemm();
Witness aligned_gemm();
Witness conjugated_gemm();
Witness batched_gemm();
Witness triangle_gemm(Type type = Type::float64);
Witness on_cpu_variant(Witness witness);

}  // namespace witness

// Changes a plan's call, or what the family has made of it.
struct PlanMutation {
  void (*of_call)(Call&) = [](Call&) {};
  void (*of_launches)(std::vector<opencl::Launch>&) = [](std::vector<opencl::Launch>&) {};
};

// Only the check of the witness's own form and path runs, as in production.
Verdict self_check_of(const Witness& witness, const std::optional<PlanMutation>& mutation = std::nullopt);

// For the names of parameterised tests.
struct ByName {
  template <class Test>
  std::string operator()(const Test& test) const {
    return test.param.name;
  }
};

}  // namespace ballast::test
