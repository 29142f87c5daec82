#include "tests/pipeline/problems.hpp"

#include "backends/opencl/check/rounds.hpp"
#include "backends/reference/reference.hpp"
#include "support/call_facts.hpp"

namespace ballast::test {

Call gemm_model(Type type) {
  const View dense = dense_view(type, Memory::host, nullptr, 2, 2, 4);
  return {.a = dense, .b = dense, .c = dense};
}

std::vector<Call> level3_models(Type type) {
  const View dense = gemm_model(type).a;
  std::vector<Call> models{gemm_model(type),
                           {.a = dense.transposed().conjugated(), .b = dense, .c = dense.transposed()}};
  for (const bool upper : {false, true}) {
    View mirrored = dense;
    mirrored.structure = is_complex(type) ? Structure::hermitian : Structure::symmetric;
    mirrored.upper = upper;
    View triangle = mirrored;
    triangle.structure = Structure::triangular;
    triangle.unit_diagonal = upper;
    const View output = upper ? dense : dense.transposed();
    models.insert(models.end(), {{.a = mirrored, .b = dense, .c = output},
                                 {.a = dense, .b = mirrored, .c = output},
                                 {.a = triangle, .b = dense, .c = dense},
                                 {.a = dense, .b = dense.transposed(), .c = mirrored},
                                 {.operation = Operation::mul2, .a = output, .b = output, .c = mirrored},
                                 {.operation = Operation::trmul, .a = triangle, .c = output},
                                 {.operation = Operation::trsolve, .a = triangle.conjugated(), .c = output}});
  }
  return models;
}

ExactProblem::ExactProblem(const Call& model, const opencl::CheckShape& shape, Scalar beta)
    : call_(opencl::resized(model, shape)) {
  using opencl::Role;
  const opencl::Round round = opencl::integer_rounds(call_).front();
  const bool real_alpha = !is_complex(call_.type()) || (call_.operation == Operation::mul && !call_.c.dense());
  call_.alpha = real_alpha ? Scalar(2) : Scalar(2, -1);
  call_.beta = has_beta(call_.operation) ? beta : 0;
  tolerance_ = round.tolerance;
  a_ = {call_.a, 1, Role::input, round.a};
  b_ = {call_.b, 1, Role::input, round.b};
  c_ = {call_.c, 1, Role::output, reads_output(call_) ? round.c : opencl::Fill()};
  call_.a = a_.view();
  call_.b = b_.view();
  call_.c = c_.view();
  if (round.c_is_solution) reference::run({.operation = Operation::trmul, .a = call_.a, .c = call_.c});

  untouched_ = solved_ = c_;
  Call on_copy = call_;
  on_copy.c = solved_.view();
  reference::run(on_copy);
}

testing::AssertionResult ExactProblem::holds(const opencl::Operand& expected) {
  const auto difference = expected.difference(c_.bytes(), tolerance_);
  return difference ? testing::AssertionFailure() << summary(call_) << ": " << *difference
                    : testing::AssertionSuccess();
}

}  // namespace ballast::test
