// The GEMM kernels must give the reference's bits.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "backends/opencl/families/families.hpp"
#include "backends/reference/reference.hpp"
#include "tests/gemm/on_device.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using opencl::gemm_family;
using opencl::gemm::Config;
using namespace std::string_view_literals;

Fill fractions(unsigned seed) {
  return [whole = small_integers(seed)](Index i, Index j) { return whole(i, j) / 7.0; };
}

// The last parameter is the architecture whose matrix units are used or emulated.
class GemmKernels : public testing::TestWithParam<std::tuple<VariantName, Type, std::string>> {
 protected:
  void SetUp() override {
    SKIP_UNLESS(!needs_float64(type) || selected_device().supports_extension("cl_khr_fp64"), "double precision");
    ASSERT_EQ(config.misfit(callers_device().info), std::nullopt);
  }

  // Each layout is a program of its own on the matrix units, so there the precisions share them out.
  [[nodiscard]] std::vector<std::string_view> layouts() const {
    if (variant == "half_units") return {type == Type::float16 ? "NN" : "TT"};
    if (variant == "bulk_units") return {type == Type::float16 ? "TN" : "NT"};
    if (variant == "warp_units")
      return type == Type::bfloat16 ? std::vector{"TN"sv, "NT"sv} : std::vector{"TT"sv, "NN"sv};
    if (variant != "matrix_units") return {"NN", "NC", "CN", "TT", "CC", "TC"};
    switch (type) {
      case Type::float32: return {"TT"};
      case Type::float64: return {"NT", "NN"};
      case Type::complex64: return {"NT", "NC"};
      default: return {"TN", "CN"};
    }
  }

  VariantName variant = std::get<0>(GetParam());
  Type type = std::get<1>(GetParam());
  PlannedAs planned{std::get<2>(GetParam())};
  Parameters parameters = small_tiles(variant, type);
  Config config{gemm_values(parameters), type, callers_device().info};
  fault::Injection emulation{matrix_unit_emulation()};
};

TEST_P(GemmKernels, AreExactOnBothSidesOfEveryTileEdge) {
  const auto around = [](Index edge) { return std::array<Index, 5>{2, edge - 1, edge, edge + 1, 3 * edge + 2}; };
  const auto forms = layouts();
  std::size_t turn = 0;
  for (const Index m : around(config.tiles.m)) {
    for (const Index n : around(variant == "cpu" ? config.tiles.register_n : config.tiles.n)) {
      for (const Index k : around(config.tiles.k)) {
        ++turn;
        expect_exact(product(type, {m, n, k}, forms[turn % forms.size()]), parameters, Way{}, turn % 3 == 0 ? 1 : -2,
                     turn % 4 == 0 ? 0 : 3);
      }
    }
  }
}

TEST_P(GemmKernels, AreExactOnEveryPathForTrianglesAndBatches) {
  const std::string_view layout = layouts().back();
  for (const opencl::Path path :
       gemm_family().paths(product(type, {}), gemm_values(parameters), callers_device().info)) {
    const Way way = Way::of(path);
    const CheckShape shape{.m = way.aligned ? 100 : 101, .n = 36, .k = way.few_terms ? 13 : 76, .aligned = way.aligned};
    expect_exact(product(type, shape, layout, Structure::general, false, 3), parameters, way);
    if (!is_possible(way, product(type, shape, layout, Structure::symmetric), config, callers_device().info)) continue;
    for (const bool upper : {false, true}) {
      expect_exact(product(type, shape, layout, Structure::symmetric, upper), parameters, way, 1, 0);
      expect_exact(product(type, shape, layout, Structure::hermitian, upper, 2), parameters, way);
    }
  }
}

// The operands hold NaN in the triangle that is not stored, and the scratch memory wherever no kernel has written.
void expect_exact_on_mirrored_factors(Type type, const Parameters& parameters, Way way, Index order) {
  const Index few = way.aligned ? 20 : 19;
  for (const bool is_b : {false, true}) {
    const CheckShape shape{.m = is_b ? few : order, .n = is_b ? order : few, .aligned = way.aligned};
    for (const bool upper : {false, true}) expect_exact(mirrored_product(type, shape, is_b, upper), parameters, way);
  }
}

TEST_P(GemmKernels, AreExactOnASymmetricFactorInPlace) {
  ASSERT_EQ(opencl::route(mirrored_product(type, {8192, 8}, false, false)).family == gemm_family().id(),
            !is_half(type));
  if (is_half(type)) return;
  for (const Index order : {2, 32, 33, 167}) expect_exact_on_mirrored_factors(type, parameters, Way{}, order);
  expect_exact_on_mirrored_factors(type, parameters, {.sliced = true}, 101);
  if (config.tiles.copy_width > 1) expect_exact_on_mirrored_factors(type, parameters, {.aligned = true}, 100);
}

TEST_P(GemmKernels, AreExactOnBothSidesOfTheThresholdForSlices) {
  const auto sliced = [&](Index k) {
    return choose_way(product(type, {5, 7, k}), config, callers_device().info).sliced;
  };
  const auto saved_units = std::exchange(callers_device().info.compute_units, 8);
  Index k = 2;
  while (k < 1000 && !sliced(k)) ++k;
  EXPECT_TRUE(sliced(k));
  for (const Index depth : {k - 1, k, 30 * k + 1}) expect_exact(product(type, {5, 7, depth}, layouts()[0]), parameters);
  callers_device().info.compute_units = saved_units;
}

TEST_P(GemmKernels, GiveTheSameBitsEveryTime) {
  const Call call = product(type, {40, 21, 301}, layouts()[0]);
  Operands operands(call, fractions(1), fractions(2), {});
  const auto first = computed(call, operands, parameters, Way{.sliced = true});
  for (int run = 0; run < 3; ++run) EXPECT_TRUE(computed(call, operands, parameters, Way{.sliced = true}) == first);
}

// Zeros in the padding of a tile must meet no element of the other operand.
TEST_P(GemmKernels, KeepAnInfinityToItsOwnRow) {
  const Call call = product(type, {5, 7, 3}, layouts()[0]);
  Operands operands(
      call, [](Index i, Index) { return i == 4 ? INFINITY : 1; }, [](Index, Index) { return 1; }, {});
  const std::vector<std::byte> bytes = computed(call, operands, parameters, Way{});
  for (Index j = 0; j < call.c.cols; ++j) {
    for (Index i = 0; i < call.c.rows; ++i) {
      const double value = visit_stored_type(type, [&]<class T>(T element) -> double {
        std::memcpy(static_cast<void*>(&element), &bytes.at(call.c.position(i, j) * sizeof(T)), sizeof(T));
        return std::real(widened(element));
      });
      EXPECT_EQ(value, i == 4 ? INFINITY : 3) << i << ", " << j;
    }
  }
}

std::string variant_and_type(const testing::TestParamInfo<GemmKernels::ParamType>& test) {
  const auto& [variant, type, architecture] = test.param;
  return fmt::format("{}_{}_{}", gemm_presets(variant).variant, precision_name(type), architecture);
}

using testing::Combine;
using testing::Values;
const auto full_precision_variants = Values("portable", "cpu", "matrix_units");
const auto half_types = Values(Type::float16, Type::bfloat16);
INSTANTIATE_TEST_SUITE_P(Each, GemmKernels,
                         Combine(Values("portable", "cpu"), Values(Type::float64, Type::complex64), Values("sm_90")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(LongUnits, GemmKernels,
                         Combine(Values("matrix_units"), Values(Type::float64, Type::complex64), Values("sm_90")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(LongEach, GemmKernels,
                         Combine(full_precision_variants, Values(Type::float32, Type::complex128), Values("sm_90")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(LongAmpere, GemmKernels,
                         Combine(Values("matrix_units"), Values(Type::float64, Type::complex128), Values("sm_80")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(Half, GemmKernels,
                         Values(std::tuple("portable", Type::float16, ""), std::tuple("cpu", Type::bfloat16, "")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(LongHalf, GemmKernels,
                         Values(std::tuple("portable", Type::bfloat16, ""), std::tuple("cpu", Type::float16, ""),
                                std::tuple("half_units", Type::float16, "sm_90"),
                                std::tuple("half_units", Type::bfloat16, "sm_90"),
                                std::tuple("bulk_units", Type::float16, "sm_90"),
                                std::tuple("bulk_units", Type::bfloat16, "sm_90"),
                                std::tuple("warp_units", Type::float16, "sm_75")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(LongWarps, GemmKernels,
                         Combine(Values("warp_units"), half_types,
                                 Values("sm_80", "gfx942", "gfx1100", "gfx1200", "xmx8", "xmx16")),
                         variant_and_type);
INSTANTIATE_TEST_SUITE_P(LongCdna, GemmKernels,
                         Combine(Values("warp_units"), Values(Type::float32, Type::float64), Values("gfx90a")),
                         variant_and_type);

// Each product has whole and ragged tiles, and C's columns are aligned, so that it takes every way of storing.
void expect_exact_as(const char* architecture, Type type, const char* layout) {
  SCOPED_TRACE(architecture);
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned(architecture);
  for (const double beta : {0, 2}) {
    expect_exact(product(type, {.m = 136, .n = 70, .k = 109, .aligned = true}, layout), small_tiles("warp_units", type),
                 Way{.aligned = true}, 2, beta);
  }
}

TEST(GemmWarpUnits, AreExactOnRdna) { expect_exact_as("gfx1200", Type::float16, "NN"); }

// The lines of such operands start at every place within a piece.
TEST(GemmWarpUnits, AreExactOnUnalignedLines) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_80");
  expect_exact(product(Type::float16, {75, 67, 109}), small_tiles("warp_units", Type::float16),
               Way{.small_tiles = true});
}

TEST(LongGemmWarpUnits, AreExactOnUnalignedLinesInHoppersLongerSteps) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  expect_exact(product(Type::bfloat16, {133, 27, 271}), small_tiles("warp_units", Type::bfloat16),
               Way{.small_tiles = true, .thin_n = true});
}

TEST(LongGemmWarpUnits, AreExactForEachVendorsLanes) {
  expect_exact_as("sm_80", Type::float16, "NN");
  expect_exact_as("sm_120", Type::bfloat16, "TT");
  expect_exact_as("gfx90a", Type::float64, "NT");
  expect_exact_as("gfx1100", Type::bfloat16, "TN");
  expect_exact_as("xmx8", Type::float16, "TT");
}

// The emulations are slow, so the rest of these two variants' cases are long.
TEST(GemmMatrixUnits, AreExactOnRaggedTilesOfATriangle) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  expect_exact(product(Type::float64, {101, 36, 76}, "NT", Structure::symmetric),
               small_tiles("matrix_units", Type::float64), Way{});
}

TEST(GemmTriangles, AreExactForOddAndEvenNumbersOfSquareTiles) {
  const Parameters parameters = small_tiles("portable", Type::float64).with({{"tile_m", 16}, {"band_tiles", 2}});
  for (const Index order : {7, 32, 33, 64, 70}) {
    for (const bool upper : {false, true})
      expect_exact(product(Type::float64, {order, order, 9}, "NT", Structure::symmetric, upper), parameters, Way{});
  }
}

// So many slices of a small C are shared among the work-items that add them.
TEST(GemmSlices, AreExactWhenThereAreHundreds) {
  const auto saved_units = std::exchange(callers_device().info.compute_units, 100);
  const Call call = product(Type::float64, {7, 5, 9001});
  const Parameters parameters = small_tiles("portable", Type::float64);
  EXPECT_GT(gemm_plan(call, parameters, callers_device().info).steps.at(0).launch.groups.y, 150);
  expect_exact(call, parameters);
  callers_device().info.compute_units = saved_units;
}

TEST(GemmHalfUnits, AreExactOnRaggedTilesOfOperandsThatNeedAligning) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  expect_exact(product(Type::bfloat16, {261, 73, 195}), small_tiles("half_units", Type::bfloat16), Way{});
}

// Two compute units take five tiles in turns, and the stages go round within a tile and across several.
TEST(GemmBulkUnits, AreExactOverSeveralTurnsAndASlicedTail) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  const auto saved_units = std::exchange(callers_device().info.compute_units, 2);
  // Only the second C suits the engine's stores.
  for (const CheckShape& shape : {CheckShape{77, 265, 9}, {.m = 72, .n = 265, .k = 200, .aligned_output = true}}) {
    for (const double beta : {0, 2}) {
      expect_exact(product(Type::bfloat16, shape), small_tiles("bulk_units", Type::bfloat16),
                   Way{.in_turns = true, .sliced_tail = shape.k > 64}, -1, beta);
    }
  }
  callers_device().info.compute_units = saved_units;
}

// Both factors lie along the depth and end within a panel, and the tile is put together in the stages.
TEST(GemmBulkUnits, AreExactOnWideTilesWithShortLastPanels) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  expect_exact(product(Type::float16, {.m = 72, .n = 137, .k = 200, .aligned_output = true}, "TN"),
               small_tiles("bulk_units", Type::float16), Way{.wide_tiles = true});
}

// The side is no power of two, and both factors end within a piece of a line. C's columns start on 4 bytes, or on 2.
TEST(LongGemmBulkUnits, AreExactOnSquareTilesWithShortLastLines) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  for (const Index leading : {210, 211}) {
    for (const Structure structure : {Structure::general, Structure::symmetric}) {
      Call call = product(Type::float16, {203, 195, 20}, "NT", structure);
      call.c.offset = 2;
      call.c.col_stride = leading;
      expect_exact(call, gemm_presets("bulk_units"), Way{.wide_tiles = true, .square_tiles = true});
    }
  }
}

// A, B and C are 4 x 4 and interleaved in one buffer, whose other pages are never touched.
TEST(GemmFarOffsets, ColumnsAndOffsetsReachPast32Bits) {
  opencl::Device& device = callers_device();
  constexpr Index side = 4;
  constexpr Index leading = (Index{1} << 31) / 3 + 2;
  constexpr Index bytes = 3 * (leading + side) * sizeof(float);
  SKIP_UNLESS(selected_device().max_memory_alloc_size() >= bytes, "a device with buffers of 8 GiB");
  const boost::compute::buffer buffer(device.context, bytes);
  const View all = dense_view(Type::float32, Memory::opencl, buffer.get(), 3 * side, side, leading);
  const auto place = [&](Index column) { return all.position(0, column) * sizeof(float); };
  const fault::Injection emulation(matrix_unit_emulation());
  for (const VariantName variant : {"portable", "cpu", "matrix_units"}) {
    std::array<std::array<float, 3 * side>, side> columns{};
    for (Index j = 0; j < side; ++j) {
      std::iota(columns[j].begin(), columns[j].end(), static_cast<float>(j));
      device.queue.enqueue_write_buffer(buffer, place(j), sizeof(columns[j]), columns[j].data());
    }
    // The second product is of the last column alone, so its offsets are past 2^31 and its strides small.
    const auto products = [](const View& matrix) {
      const auto square = [&](Index first) { return matrix.block({first, first + side}, {0, side}); };
      const auto last = [&](Index first) {
        View view = matrix.block({first, first + 2}, {side - 1, side});
        view.cols = view.col_stride = 2;
        return view;
      };
      return std::array{Call{.a = square(0).transposed(), .b = square(side).transposed(), .c = square(2 * side)},
                        Call{.a = last(2 * side).transposed(), .b = last(side).transposed(), .c = last(0)}};
    };
    const Parameters parameters = small_tiles(variant, Type::float32);
    for (const Call& call : products(all)) run(gemm_plan(call, parameters, device.info, Way{}), {});
    for (const Call& call : products(dense_view(all.type, Memory::host, &columns, all.rows, side, all.rows))) {
      reference::run(call);
    }
    for (Index j = 0; j < side; ++j) {
      std::array<float, 3 * side> actual{};
      device.queue.enqueue_read_buffer(buffer, place(j), sizeof(actual), actual.data());
      EXPECT_EQ(actual, columns[j]) << parameters.variant;
    }
  }
}

}  // namespace
}  // namespace ballast::test
