// Runs GEMM plans straight on the device, with no ladder to fall back on.
#pragma once

#include "backends/opencl/proof/cases/operands.hpp"

#include "core/call_facts.hpp"
#include "tests/device/callers_device.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/gemm/products.hpp"

namespace ballast::test {

using opencl::Fill;
using opencl::Operand;
using opencl::Role;
using opencl::gemm::Way;

// On a device without matrix units, their kernel is built with plain OpenCL C in place of its instructions.
// With a `find`, that text of the kernel is replaced too, on any device.
std::vector<fault::Rule> matrix_unit_emulation(const std::string& find = "", const std::string& replacement = "");

// Has plans made as for this architecture, unless it is empty, while the object lives.
class PlannedAs {
 public:
  explicit PlannedAs(const std::string& architecture);
  PlannedAs(const PlannedAs&) = delete;
  PlannedAs& operator=(const PlannedAs&) = delete;
  ~PlannedAs();

 private:
  tuning::DeviceIdentity real_;
};

// Tiles are small, so that edges are many, and unequal, so that a swap of their sides shows.
Parameters small_tiles(VariantName variant, Type type);

Fill small_integers(unsigned seed);

struct Operands {
  Operands(const Call& layout, const Fill& fill_a, const Fill& fill_b, const Fill& fill_c)
      : a(layout.a, layout.batch_count, Role::input, fill_a),
        b(layout.b, layout.batch_count, Role::input, fill_b),
        c(layout.c, layout.batch_count, Role::output, reads_output(layout) ? fill_c : Fill()) {}

  Operand a;
  Operand b;
  Operand c;
};

void run(const opencl::Plan& plan, std::span<const cl_mem> scratch);

// The bytes of C, padding included, after the plan has run on copies of the operands.
std::vector<std::byte> computed(Call call, Operands& operands, const Parameters& parameters, std::optional<Way> way);

// Demands the reference's result on small integers, and untouched padding.
void expect_exact(Call call, const Parameters& parameters, std::optional<Way> way = {}, Scalar alpha = {2, -1},
                  Scalar beta = {-3, 1});

}  // namespace ballast::test
