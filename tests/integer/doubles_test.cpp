// The doubles in software must give this processor's bits.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "backends/opencl/model/program.hpp"
#include "tests/device/callers_device.hpp"

namespace ballast::test {
namespace {

// Returns pairs whose exponents are near each other, or add up to an end of the range, and whose digits often tie.
std::vector<std::array<double, 2>> awkward_pairs() {
  using Limits = std::numeric_limits<double>;
  std::vector<std::array<double, 2>> pairs;
  const std::array edges{0.0,           Limits::denorm_min(), Limits::min(),      1.0,
                         Limits::max(), Limits::infinity(),   Limits::quiet_NaN()};
  for (const double x : edges) {
    for (const double y : edges) pairs.insert(pairs.end(), {{x, y}, {-x, y}, {x, -y}, {-x, -y}});
  }
  std::mt19937_64 random(1);
  const auto number = [&](Index field) {
    const std::uint64_t digits =
        random() % 3 == 0 ? ~std::uint64_t{0} << random() % 53 : random() >> random() % 13 << random() % 53;
    return std::bit_cast<double>(random() << 63 | static_cast<std::uint64_t>(std::clamp<Index>(field, 0, 2046)) << 52 |
                                 digits << 12 >> 12);
  };
  while (pairs.size() < 200'000) {
    const Index first = static_cast<Index>(random() % 2100) - 25, near = static_cast<Index>(random() % 131) - 65;
    const std::array seconds{first + near, first + near / 40, 1023 - first + near, 3069 - first + near};
    pairs.push_back({number(first), number(seconds.at(random() % 4))});
  }
  return pairs;
}

TEST(SoftwareDoubles, MultiplyAndAddAsTheStandardSays) {
  namespace compute = opencl::compute;
  const opencl::Program described({"gemm/integer/doubles.cl"}, Type::float32);
  const std::string source = described.source() + R"(
    kernel void both(global ulong* x) {
      x += 2 * get_global_id(0);
      const ulong product = times(x[0], x[1]), sum = plus(x[0], x[1]);
      x[0] = product, x[1] = sum;
    })";
  compute::kernel kernel(compute::program::build_with_source(source, callers_device().context, described.options()),
                         "both");
  const auto pairs = awkward_pairs();
  auto results = pairs;
  const compute::buffer buffer(callers_device().context, 16 * pairs.size(), CL_MEM_COPY_HOST_PTR, results.data());
  kernel.set_arg(0, buffer);
  callers_queue().enqueue_1d_range_kernel(kernel, 0, pairs.size(), 0);
  callers_queue().enqueue_read_buffer(buffer, 0, buffer.size(), results.data());
  const auto bits = [](double x) { return std::bit_cast<std::uint64_t>(std::isnan(x) ? NAN : x); };
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    const auto [x, y] = pairs[at];
    ASSERT_EQ(bits(results[at][0]), bits(x * y)) << std::hexfloat << x << " * " << y;
    ASSERT_EQ(bits(results[at][1]), bits(x + y)) << std::hexfloat << x << " + " << y;
  }
}

}  // namespace
}  // namespace ballast::test
