#include "tests/device/level3_models.hpp"

#include "core/call_facts.hpp"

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

}  // namespace ballast::test
