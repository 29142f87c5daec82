// Every element is within sqrt(k) u |A| |B| of the exact product, and odd numbers give what they give natively.
#include <fmt/format.h>

#include <cmath>

#include "core/types.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/integer/backend.hpp"
#include "tests/integer/matrices.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;
using testing::Optional;

struct Inputs {
  std::string name;
  Draw a, b;
  double least_recomputed, most_recomputed;
};

Draw times_two_to(Draw draw, std::function<int(Index, Index)> exponent) {
  return [draw = std::move(draw), exponent = std::move(exponent)](Index i, Index j) {
    return std::ldexp(draw(i, j), exponent(i, j));
  };
}

std::vector<Inputs> all_inputs(Index k) {
  const auto grade = [](Index at) { return static_cast<int>(at * at * 7919 % 81) - 40; };
  const auto cauchy = [](unsigned seed) -> Draw {
    return [g = gaussian(seed), h = gaussian(seed + 10)](Index, Index) { return g(0, 0) / h(0, 0); };
  };
  const auto log_normal = [](unsigned seed) -> Draw {
    return [g = gaussian(seed)](Index, Index) { return g(0, 0) * std::exp(5 * g(0, 0)); };
  };
  const auto sparse = [](unsigned seed, double beyond) -> Draw {
    return [g = gaussian(seed), beyond](Index, Index) { return g(0, 0) > beyond ? g(0, 0) : 0; };
  };
  // The second half of each sum undoes the first, but for its last bits.
  const auto wave = [k](Index line, Index step) { return std::sin(static_cast<double>(line * k + step % (k / 2))); };
  const Draw undone = [=, g = gaussian(1)](Index i, Index j) {
    return (j < k / 2 ? 1 : -1 + 1e-14 * g(0, 0)) * wave(i, j);
  };
  return {{"gaussian", gaussian(1), gaussian(2), 0, 0},
          {"cauchy", cauchy(1), cauchy(2), 0, 0.02},
          {"log_normal", log_normal(1), log_normal(2), 1, 1},
          {"graded_outside", times_two_to(gaussian(1), [=](Index i, Index) { return grade(i); }),
           times_two_to(gaussian(2), [=](Index, Index j) { return grade(j); }), 0, 0},
          {"graded_inside", times_two_to(gaussian(1), [=](Index, Index j) { return grade(j); }),
           times_two_to(gaussian(2), [=](Index i, Index) { return -grade(i); }), 0, 0},
          {"graded_at_random", times_two_to(gaussian(1), [=](Index i, Index j) { return grade(i + 3 * j); }),
           times_two_to(gaussian(2), [=](Index i, Index j) { return grade(5 * i + j); }), 0.5, 1},
          {"cancelling", undone, [=](Index i, Index j) { return wave(j + 1000, i); }, 0, 0},
          {"sparse", sparse(1, 1.28), sparse(2, 1.28), 0, 0.1},
          {"very_sparse", sparse(1, 2.3), sparse(2, 2.3), 0, 1}};
}

class IntegerAccuracy : public testing::TestWithParam<Type> {
 protected:
  static const IntegerBackend& integers() {
    static const auto* const backend = new IntegerBackend("on");
    return *backend;
  }
  static const IntegerBackend& native() {
    static const auto* const backend = new IntegerBackend("off");
    return *backend;
  }

  const Type type = GetParam();
};

// With --gtest_output=xml, this records the figures that docs/integer-double.md shows.
TEST_P(IntegerAccuracy, IsWithinTheBoundOnAllKindsOfInput) {
  constexpr Index k = 1024;
  for (const Inputs& inputs : all_inputs(k)) {
    SCOPED_TRACE(inputs.name);
    HostProduct product(type, 96, 64, k, inputs.a, inputs.b);
    ASSERT_EQ(native().run(product.call), std::nullopt);
    const double native_error = product.largest_error();
    const std::optional<double> recomputed = integers().run(product.call);
    const double error = product.largest_error();
    EXPECT_THAT(recomputed, Optional(AllOf(Ge(inputs.least_recomputed), Le(inputs.most_recomputed))));
    EXPECT_LE(error, std::sqrt(k));
    RecordProperty(inputs.name, fmt::format("native {:.2g}, integer {:.2g}, recomputed {:.2f}%", native_error, error,
                                            100 * recomputed.value_or(0)));
  }
}

TEST_P(IntegerAccuracy, IsWithinTheBoundForShortSums) {
  for (const Index k : {2, 3, 7, 64, 65}) {
    HostProduct product(type, 70, 33, k, gaussian(1), gaussian(2));
    EXPECT_TRUE(integers().run(product.call));
    // A native complex product alone may be off by more than sqrt(2) units.
    EXPECT_LE(product.largest_error(), std::max(std::sqrt(k), 3.0)) << k;
  }
}

TEST_P(IntegerAccuracy, LeavesAMatrixTimesTheIdentityAsItWas) {
  const Draw identity = [type = type, count = 0](Index i, Index j) mutable {
    return (is_complex(type) && count++ % 2 == 1) || i != j ? 0.0 : 1.0;
  };
  HostProduct product(type, 40, 300, 300, gaussian(1), identity);
  EXPECT_TRUE(integers().run(product.call));
  EXPECT_EQ(product.c, product.a);
}

// Each byte of the planes is as large as it can be somewhere, so sums of this length would overflow 32 bits.
TEST_P(IntegerAccuracy, CutsAHugeSum) {
  constexpr Index k = 140'001;
  const auto by_line = [](Index line) { return 1 + static_cast<double>(line) / 3; };
  HostProduct product(
      type, 9, 8, k, [&](Index i, Index) { return by_line(i); }, [&](Index, Index j) { return -by_line(j); });
  EXPECT_THAT(integers().run(product.call), Optional(0));
  EXPECT_LE(product.largest_error(), 20);
}

TEST_P(IntegerAccuracy, GivesWhatDoublesGiveAtTheEndsOfTheirRange) {
  const auto whole = [](Index i, Index j) { return static_cast<double>((i * 5 + j * 3) % 7 - 3); };
  const auto with = [&](double value) -> Draw {
    return [=](Index i, Index j) { return i == 2 && j == 1 ? value : whole(i, j); };
  };
  const auto scaled = [&](int exponent) { return times_two_to(whole, [=](Index, Index) { return exponent; }); };
  const auto all = [](double value) -> Draw { return [=](Index, Index) { return value; }; };
  for (const Inputs& inputs : std::vector<Inputs>{{"NaN", with(NAN), whole},
                                                  {"NaN times zeros", all(0), with(NAN)},
                                                  {"infinities", with(INFINITY), with(-INFINITY)},
                                                  {"zeros", all(-0.0), whole},
                                                  {"subnormal inputs", scaled(-1074), scaled(1000)},
                                                  {"subnormal results", scaled(-537), scaled(-537)},
                                                  {"underflow", scaled(-600), scaled(-600)},
                                                  {"nearly overflow", scaled(506), scaled(506)},
                                                  {"overflow", all(0x1p600), scaled(0)},
                                                  {"an overflow", with(0x1p1023), all(4)}}) {
    HostProduct ours(type, 70, 40, 9, inputs.a, inputs.b), theirs(type, 70, 40, 9, inputs.a, inputs.b);
    EXPECT_TRUE(integers().run(ours.call));
    native().run(theirs.call);
    const auto is_same = [](double x, double y) {
      return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
    };
    EXPECT_TRUE(std::ranges::equal(ours.c, theirs.c, is_same)) << inputs.name;
  }
}

TEST_P(IntegerAccuracy, RecomputesOnlyTheRowOfANaNAndRepeatsItsBits) {
  const Draw spoilt = [g = gaussian(1)](Index i, Index j) { return i == 5 && j == 7 ? NAN : g(i, j); };
  HostProduct product(type, 64, 32, 100, spoilt, gaussian(2));
  const std::optional<double> recomputed = integers().run(product.call);
  // A complex row is a sixteenth of a tile, which makes that tile hopeless.
  EXPECT_THAT(recomputed, Optional(is_complex(type) ? Le(0.25) : Le(1.0 / 64)));
  EXPECT_EQ(std::ranges::count_if(product.c, [](double x) { return std::isnan(x); }), std::ssize(product.c) / 64);
  const std::vector<double> first = product.c;
  integers().run(product.call);
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(first)), std::as_bytes(std::span(product.c))));
}

INSTANTIATE_TEST_SUITE_P(Real, IntegerAccuracy, testing::Values(Type::float64));
INSTANTIATE_TEST_SUITE_P(LongComplex, IntegerAccuracy, testing::Values(Type::complex128));

// Without tiles, the planes of this product would take 3 MB.
TEST(IntegerMemory, StaysWithinTheLimit) {
  const IntegerBackend backend("on", {.device_memory = 2 << 20});
  HostProduct product(Type::float64, 150, 150, 400, gaussian(1), gaussian(2));
  EXPECT_THAT(backend.run(product.call), Optional(0));
  EXPECT_LE(product.largest_error(), 4);
}

// Each piece of k is exact here, but so many are added to C that their roundings alone could exceed the bound.
TEST(IntegerMemory, LeavesASumOfTooManyPiecesToDoubles) {
  // A GPU's own tiles would not fit this limit.
  const TemporaryFolder folder;
  const std::string file = folder / "small.json";
  write_file(file, R"({"format": 1, "entries": [{"family": "gemm", "shape": "integer", "variant": "integer"}]})");
  const IntegerBackend backend("on", {.tuning_db = file.c_str(), .device_memory = 1 << 20});
  const auto ones = [](Index, Index) { return 1.0; };
  HostProduct product(Type::float64, 2, 2, 16384, ones, ones);
  EXPECT_THAT(backend.run(product.call), Optional(Ge(0.5)));
  EXPECT_THAT(product.c, testing::Each(16384));
}

// The large element of the first row meets zeros, but makes the other lose its last bits.
TEST(LongIntegerAccuracy, CountsAComplexNumberAsOneTerm) {
  constexpr Index m = 32, k = 16;
  const auto zeros = [](Index, Index) { return 0.0; };
  HostProduct product(Type::complex128, m, 2, k, zeros, zeros);
  for (Index i = 0; i < m; ++i) product.a[2 * (m + i)] = 1;
  product.a[0] = 64;
  product.a[2 * m] = 1 + 0x1p-51;
  product.a[2 * m + 1] = 4.49 * 0x1p-55;
  product.b[2] = product.b[3] = 1;
  EXPECT_TRUE(IntegerBackend("on").run(product.call));
  EXPECT_LE(product.largest_error(), 1);
}

void expect_products_without_doubles(Type type) {
  const fault::Injection injection({}, {.no_float64 = true});
  const IntegerBackend backend("on");
  for (const Inputs& inputs : all_inputs(256)) {
    HostProduct product(type, 40, 33, 256, inputs.a, inputs.b);
    product.call.alpha = 0.5;
    EXPECT_TRUE(backend.run(product.call)) << inputs.name;
    product.call.beta = 1;
    backend.run(product.call);
    EXPECT_LE(product.largest_error(), 16) << inputs.name;
  }
  for (const fault::Record& record : injection.records()) EXPECT_FALSE(record.defines("REAL_BITS=64")) << record.kernel;
  // No other routine can run there.
  HostProduct other(type, 5, 1, 5, gaussian(1), gaussian(2));
  EXPECT_EQ(backend.plugin.run(other.call), Status::refused);
  EXPECT_THAT(backend.plugin.last_error(), testing::HasSubstr("has no double precision"));
}

TEST(IntegerWithoutDoubles, ComputesRealProducts) { expect_products_without_doubles(Type::float64); }
TEST(LongIntegerWithoutDoubles, ComputesComplexProducts) { expect_products_without_doubles(Type::complex128); }

}  // namespace
}  // namespace ballast::test
