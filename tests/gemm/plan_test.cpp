// GEMM's plans and parameters, without a device.
#include <gmock/gmock.h>

#include <random>

#include "backends/opencl/families/families.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "tests/gemm/products.hpp"

namespace ballast::test {
namespace {

namespace gemm = opencl::gemm;
using testing::HasSubstr;
using testing::Optional;
using tuning::ShapeClass;

const opencl::KernelFamily& family() { return opencl::gemm_family(); }

TEST(GemmPlan, CoversTheProductOnceWithinTheScratchLimit) {
  std::mt19937 random(7);
  const auto extent = [&] { return 2 + static_cast<Index>(random() % (2U << random() % 17)); };
  for (const ShippedSet& set : shipped_sets()) {
    const gemm::Config config(gemm_values(set.parameters), set.type, set.device);
    for (int round = 0; round < 100; ++round) {
      const auto structure = round % 4 == 0 ? Structure::symmetric : Structure::general;
      const Call call = product(set.type, {extent(), extent(), extent()}, "NT", structure, false, 1 + round % 3);
      const gemm::Way way = choose_way(call, config, set.device);
      const gemm::Grid grid = make_grid(call, config_on(way, config), way, set.device);
      const Index m = call.c.rows;
      const Index n = call.c.cols;
      const Index k = call.a.cols;
      SCOPED_TRACE(fmt::format("{}x{}x{} {}", m, n, k, to_text(set.parameters)));
      ASSERT_TRUE(is_possible(way, call, config, set.device));
      ASSERT_LE(grid.tile_m, config_on(way, config).tiles.m);
      ASSERT_EQ(grid.tiles_m, divide_up(m, grid.tile_m));
      ASSERT_EQ(grid.tiles_n, divide_up(n, grid.tile_n));
      ASSERT_EQ(grid.slices, divide_up(k, grid.slice_depth));
      ASSERT_TRUE(grid.band >= 1 && grid.band <= grid.tiles_m);
      // A half type may also need its sums in float, and matrix units aligned copies of A and B.
      const Index for_copies = is_half(set.type) || config.variant->takes_ragged_lines
                                   ? std::max({2 * (m + 3) * n, (m + 63) * (k + 63), (n + 63) * (k + 63)})
                                   : 0;
      for (const opencl::Scratch& scratch : gemm_plan(call, set.parameters, set.device).scratch) {
        ASSERT_LE(scratch.bytes, std::max((m + n) * k, for_copies) * call.batch_count * bytes_of(set.type));
      }
    }
  }
}

TEST(GemmPlan, SlicesKOnlyWhenTilesAreTooFew) {
  const Parameters parameters = gemm_presets("matrix_units");
  const opencl::Plan deep = gemm_plan(product(Type::float64, {128, 128, 262144}), parameters, h100_like());
  ASSERT_EQ(deep.steps.size(), 2);
  EXPECT_EQ(deep.steps[0].launch.groups, (opencl::Extents{4, 33, 1}));
  EXPECT_EQ(gemm_plan(product(Type::float64, {4096, 4096, 4096}), parameters, h100_like()).steps.size(), 1);
}

TEST(GemmPlan, HalvesTilesForSmallProductsAndSmallItems) {
  const gemm::Config config(gemm_values(gemm_presets("matrix_units").with({{"half_tiles", 1}})), Type::float64,
                            h100_like());
  const auto halves = [&](Index side, Index batch_count) {
    const Call call = product(Type::float64, {side, side, side}, "NN", Structure::general, false, batch_count);
    return choose_way(call, config, h100_like()).small_tiles;
  };
  EXPECT_TRUE(halves(256, 1));
  EXPECT_FALSE(halves(1024, 1));
  EXPECT_TRUE(halves(32, 10000));
  EXPECT_FALSE(halves(128, 1000));
}

TEST(GemmPlan, GivesALongProductOfFewTermsItsOwnKernel) {
  for (const VariantName variant : {"portable", "matrix_units"}) {
    const auto kernel = [&](const CheckShape& shape) {
      return gemm_plan(product(Type::float32, shape), gemm_presets(variant), h100_like()).steps.at(0).launch.kernel;
    };
    EXPECT_EQ(kernel({1000000, 8, 8}), "gemm_few_terms");
    EXPECT_EQ(kernel({4, 400000, 13}), variant == "portable" ? "gemm_few_terms" : "gemm");
    EXPECT_EQ(kernel({1000000, 32, 32}), "gemm");
    EXPECT_EQ(kernel({1000, 8, 8}), "gemm");
    EXPECT_EQ(kernel({640, 32768, 8}), "gemm_few_terms");
  }
}

TEST(GemmPlan, KeepsToTilesWhereLocalMemoryIsTooSmallForThatKernel) {
  DeviceInfo device = gpu_like(tuning::Vendor::other);
  device.local_memory_bytes = 8 << 10;
  const Call call = product(Type::float32, {1000000, 8, 8});
  const Parameters parameters = family().portable(Type::float32, device);
  EXPECT_EQ(gemm_plan(call, parameters, device).steps.at(0).launch.kernel, "gemm");
  for (const opencl::Path path : family().paths(call, gemm_values(parameters), device))
    EXPECT_FALSE(gemm::Way::of(path).few_terms);
}

TEST(GemmPlan, AvoidsLargeTilesThatWouldWasteAFifthOfTheTime) {
  const auto class_of = [](Type type, const CheckShape& shape) {
    return family().classify(product(type, shape), h100_like());
  };
  EXPECT_EQ(class_of(Type::float64, {9496, 664, 584}), ShapeClass::small);
  EXPECT_EQ(class_of(Type::float16, {9496, 664, 584}), ShapeClass::large);
  EXPECT_EQ(class_of(Type::float64, {4097, 4097, 4097}), ShapeClass::large);
}

TEST(GemmPlan, GivesALongSumOfComplexDoublesLargeTilesSooner) {
  EXPECT_EQ(family().classify(product(Type::complex128, {1100, 1000, 7000}), h100_like()), ShapeClass::large);
  EXPECT_EQ(family().classify(product(Type::complex128, {1100, 1000, 1000}), h100_like()), ShapeClass::small);
  EXPECT_EQ(family().classify(product(Type::complex128, {400, 400, 7000}), gpu_like(tuning::Vendor::amd)),
            ShapeClass::long_k);
  EXPECT_EQ(family().classify(product(Type::float64, {1100, 1000, 7000}), h100_like()), ShapeClass::small);
}

// Returns each launch's kernel and its number of work-groups.
std::vector<std::string> bulk_launches(const CheckShape& shape, Index padding_of_a = 0) {
  Call call = product(Type::float16, {shape.m, shape.n, shape.k, 0, true});
  call.a.col_stride += padding_of_a;
  EXPECT_EQ(family().classify(call, h100_like()), ShapeClass::large);
  std::vector<std::string> launches;
  for (const opencl::Step& step : gemm_plan(call, gemm_presets("bulk_units"), h100_like()).steps) {
    const opencl::Extents& groups = step.launch.groups;
    launches.push_back(step.launch.kernel == "gemm" ? fmt::format("{} x {}", groups.x, groups.y)
                                                    : std::string(step.launch.kernel));
  }
  return launches;
}

TEST(GemmPlan, KeepsHoppersUnitsEquallyBusy) {
  using testing::ElementsAre;
  EXPECT_THAT(bulk_launches({4096, 4096, 4096}), ElementsAre("128 x 1"));
  EXPECT_THAT(bulk_launches({14336, 64, 4096}), ElementsAre("112 x 1"));
  // 135 tiles would otherwise take two turns.
  EXPECT_THAT(bulk_launches({135 * 256, 128, 8192}),
              ElementsAre("132 x 1", testing::StartsWith("3 x"), "gemm_add_slices"));
  // A work-group has at most one turn for each of its work-items.
  EXPECT_THAT(bulk_launches({256 * 132, 128 * 300, 8}), ElementsAre("264 x 1"));
}

TEST(GemmPlan, WidensHoppersTilesWhereThatSavesATurn) {
  EXPECT_THAT(bulk_launches({1024, 5376, 3392}), testing::ElementsAre("112 x 1"));
  EXPECT_THAT(bulk_launches({5376, 576, 7680}), testing::ElementsAre("126 x 1"));
}

TEST(GemmPlan, MakesHoppersTilesSquareWhereThatFillsMoreUnits) {
  EXPECT_THAT(bulk_launches({11392, 320, 7168}), testing::ElementsAre("120 x 1"));
}

TEST(GemmPlan, CoversUpTo96ColumnsOfDoublesWithThreeThinTiles) {
  const gemm::Config config(gemm_values(gemm_presets("matrix_units")), Type::float64, h100_like());
  const auto tile_for = [&](const CheckShape& shape) {
    const gemm::Tiles tiles = config_on(choose_way(product(Type::float64, shape), config, h100_like()), config).tiles;
    return std::pair<int, int>(tiles.m, tiles.n);
  };
  EXPECT_EQ(tile_for({5432, 88, 3512}), std::pair(128, 32));
  EXPECT_EQ(tile_for({88, 5432, 3512}), std::pair(32, 128));
  EXPECT_EQ(tile_for({5432, 97, 3512}), std::pair(64, 64));
}

// A compute unit has room for three of these tiles. Of four, the last would run alone.
TEST(GemmPlan, SlicesKRatherThanLeaveOneGroupForLast) {
  const Parameters parameters =
      gemm_presets("matrix_units").with({{"tile_m", 32}, {"tile_n", 32}, {"register_m", 16}, {"groups_per_unit", 2}});
  const auto slices = [&](Index tiles_each) {
    const Call call = product(Type::complex128, {32 * 11 * tiles_each, 32 * 12, 3592});
    return gemm_plan(call, parameters, h100_like()).steps.at(0).launch.groups.y;
  };
  EXPECT_EQ(slices(3), 1);
  EXPECT_EQ(slices(4), 2);
  // Seven slices of these 54 thin tiles would give a compute unit three, of which two fit.
  const Call thin = product(Type::float64, {2216, 80, 16240});
  const opencl::Extents groups = gemm_plan(thin, gemm_presets("matrix_units"), h100_like()).steps.at(0).launch.groups;
  EXPECT_EQ(divide_up(groups.x * groups.y, 132) % 2, 0);
}

TEST(GemmPlan, ReadsUnalignedHalvesInPlaceUnlessTheyHaveManyUses) {
  const gemm::Config config(gemm_values(gemm_presets("warp_units")), Type::float16, h100_like());
  const auto tiles_for = [&](const CheckShape& shape) {
    const gemm::Way way = choose_way(product(Type::float16, shape), config, h100_like());
    const gemm::Tiles tiles = config_on(way, config).tiles;
    return way.realigned ? "copied" : fmt::format("{} x {}", tiles.m, tiles.n);
  };
  EXPECT_EQ(tiles_for({12001, 24, 6001}), "128 x 32");
  EXPECT_EQ(tiles_for({58, 12890, 5801}), "64 x 128");
  EXPECT_EQ(tiles_for({6676, 121, 5218}), "128 x 128");
  EXPECT_EQ(tiles_for({6676, 129, 5218}), "copied");
  EXPECT_EQ(tiles_for({1000001, 30, 13}), "256 x 32");
  EXPECT_EQ(tiles_for({16, 1000000, 16, 0, true}), "16 x 128");
  EXPECT_EQ(tiles_for({8, 14840, 4976, 0, true}), "16 x 128");
  EXPECT_EQ(tiles_for({48, 1000000, 32, 0, true}), "64 x 128");
  EXPECT_NE(family().classify(product(Type::float16, {48, 1000000, 32, 0, true}), h100_like()), ShapeClass::large);
}

TEST(GemmPlan, ChecksTheTilesThatUnalignedHalvesReallyGet) {
  const Call call = product(Type::float16, {});
  const CheckShape whole =
      family().check_shapes(call, gemm_values(gemm_presets("warp_units")), gemm::Way{}.path(), h100_like()).at(0);
  EXPECT_EQ(std::pair(whole.m, whole.n), std::pair(Index{128}, Index{128}));
}

TEST(GemmPlan, PadsACopysLinesOnlyIfOneBufferHoldsThem) {
  DeviceInfo device = h100_like();
  const auto copy_of_a = [&] {
    const Call call = product(Type::float16, {33, 200, 100000});
    const auto scratch = gemm_plan(call, gemm_presets("half_units"), device, gemm::Way{}).scratch;
    return scratch.at(0).bytes;
  };
  EXPECT_EQ(copy_of_a(), 64 * 2 * 100000);
  device.max_allocation_bytes = 10'000'000;
  EXPECT_EQ(copy_of_a(), 40 * 2 * 100000);
}

TEST(GemmPlan, ReadsAWideFactorOnceForAFewRowsOfTiles) {
  const gemm::Config config(gemm_values(gemm_presets("bulk_units")), Type::float16, h100_like());
  const gemm::Grid grid = make_grid(product(Type::float16, {700, 15472, 10528}), config, {}, h100_like());
  EXPECT_EQ(grid.band, grid.tiles_m);
}

TEST(GemmPlan, AlignsToSectorsOnlyAFactorWithManyUses) {
  EXPECT_THAT(bulk_launches({512, 8192, 4096}, 8), testing::Contains("gemm_realign"));
  EXPECT_THAT(bulk_launches({8192, 512, 4096}, 8), testing::Not(testing::Contains("gemm_realign")));
}

TEST(GemmPlan, CopiesOverlappingLinesForTheCopyEngine) {
  Call call = product(Type::float16, {1024, 1024, 1024, 0, true});
  call.a.col_stride = 8;
  EXPECT_EQ(gemm_plan(call, gemm_presets("bulk_units"), h100_like()).steps.at(0).launch.kernel, "gemm_realign");
}

TEST(GemmPlan, ReadsASymmetricFactorInPlaceIfItIsLargeAndHasFewUses) {
  const auto family_for = [](Index order, Index cols) {
    return opencl::route(mirrored_product(Type::float64, {order, cols}, false, false)).family;
  };
  EXPECT_EQ(family_for(8192, 64), tuning::Family::gemm);
  EXPECT_EQ(family_for(8192, 2048), tuning::Family::pack);
  EXPECT_EQ(family_for(512, 8), tuning::Family::pack);
  const Call call = mirrored_product(Type::float64, {8192, 64}, false, false);
  for (const VariantName variant : {"matrix_units", "portable"}) {
    for (const opencl::Scratch& scratch : gemm_plan(call, gemm_presets(variant), h100_like()).scratch)
      EXPECT_LT(scratch.bytes, Index{8192} * 8192 * 8 / 8);
  }
}

TEST(GemmPlan, LaunchesOnlyTheTilesOfATriangle) {
  const Call call = product(Type::float64, {11 * 64, 11 * 64, 64}, "NT", Structure::symmetric);
  EXPECT_EQ(gemm_plan(call, gemm_presets("matrix_units"), h100_like()).steps.at(0).launch.groups.x, 66);
}

TEST(GemmPlan, CopiesVectorsOnlyIfEveryLineIsAligned) {
  const gemm::Config config(gemm_values(gemm_presets("matrix_units")), Type::float32, h100_like());
  const Call aligned = product(Type::float32, {.m = 64, .n = 63, .k = 64, .aligned = true});
  EXPECT_TRUE(choose_way(aligned, config, h100_like()).aligned);
  for (View Call::*operand : {&Call::a, &Call::b}) {
    for (Index View::*field : {&View::offset, &View::col_stride, &View::batch_stride, &View::rows}) {
      Call call = aligned;
      call.*operand.*field += 2;
      EXPECT_FALSE(choose_way(call, config, h100_like()).aligned);
    }
  }
}

TEST(GemmPlan, GivesEachCoreAnEqualShare) {
  for (const Index cores : {2, 6, 16}) {
    const DeviceInfo device = cpu_like("", cores, 32);
    const gemm::Config config(gemm_values(gemm_presets("cpu")), Type::float64, device);
    const Call call = product(Type::float64, {1536, 1536, 1536});
    const gemm::Grid grid = make_grid(call, config, choose_way(call, config, device), device);
    EXPECT_EQ(grid.tiles_m * grid.tiles_n % cores, 0) << cores;
  }
}

TEST(GemmPlan, OneProgramServesAllFormsOffTheMatrixUnits) {
  for (const VariantName variant : {"cpu", "portable"}) {
    const Parameters parameters = gemm_presets(variant);
    const auto program = [&](const Call& call) {
      return gemm_plan(call, parameters, cpu_like("", 4, 32)).steps.at(0).launch.program;
    };
    EXPECT_TRUE(program(product(Type::complex64, {64, 64, 64})) ==
                program(product(Type::complex64, {9, 9, 9999}, "CT", Structure::hermitian, true, 2)));
  }
}

TEST(GemmParameters, ShippedSetsFitTheirDevices) {
  for (const ShippedSet& set : shipped_sets()) {
    EXPECT_EQ(family().misfit(set.parameters, set.type, set.device), std::nullopt) << to_text(set.parameters);
  }
}

TEST(GemmParameters, EachCandidatesThinTilesFitToo) {
  for (const char* architecture : {"sm_75", "sm_80", "sm_90", "sm_120", "gfx900", "gfx942", "gfx1100", "xmx8"}) {
    const DeviceInfo device = gpu_of(architecture);
    for (const Type type : all_precisions) {
      for (const Parameters& parameters : family().candidates(type, ShapeClass::skinny, device)) {
        if (!family().is_meant_for(parameters, type, device) || family().misfit(parameters, type, device)) continue;
        const gemm::Config config(gemm_values(parameters), type, device);
        for (const opencl::Path path : family().paths(product(type, {}), config.values, device)) {
          if (!has_own_tiles(gemm::Way::of(path), config) || config.variant->has_copy_engine) continue;
          ASSERT_EQ(config_on(gemm::Way::of(path), config).misfit(device), std::nullopt)
              << architecture << ' ' << precision_name(type) << ' ' << to_text(parameters);
        }
      }
    }
  }
}

TEST(GemmParameters, TheLastRungFitsTinyLimits) {
  for (const Index limit : {1, 3, 4, 16, 64}) {
    DeviceInfo device = gpu_like(tuning::Vendor::other);
    device.max_group_size = limit;
    device.local_memory_bytes = 1024;
    for (const Type type : all_precisions)
      EXPECT_EQ(family().misfit(family().portable(type, device), type, device), std::nullopt);
  }
}

TEST(GemmParameters, CpuBlocksShrinkToTheLocalMemory) {
  DeviceInfo device = cpu_like("", 4, 64);
  device.local_memory_bytes = 32 << 10;
  for (const Type type : all_precisions) EXPECT_EQ(family().misfit(gemm_presets("cpu"), type, device), std::nullopt);
}

TEST(GemmParameters, AMisfitIsNamed) {
  const auto misfit = [](const Parameters& parameters) {
    return family().misfit(parameters, Type::float64, gpu_like(tuning::Vendor::amd));
  };
  const Parameters portable = gemm_presets("portable");
  EXPECT_THAT(misfit(portable.with({{"tile_m", 48}})), Optional(HasSubstr("powers of two")));
  EXPECT_THAT(misfit(portable.with({{"tile_m", 128}})), Optional(HasSubstr("512 work-items")));
  EXPECT_THAT(misfit(portable.with({{"tile_k", 32}})), Optional(HasSubstr("local memory")));
  EXPECT_THAT(misfit(portable.with({{"tile_k", 2}})), Optional(HasSubstr("too few elements")));
  EXPECT_THAT(misfit(gemm_presets("matrix_units").with({{"tile_k", 8}})), Optional(HasSubstr("tile_k")));
}

TEST(GemmParameters, MatrixUnitsNeedComputeCapabilityEight) {
  const Parameters parameters = gemm_presets("matrix_units");
  EXPECT_TRUE(family().is_meant_for(parameters, Type::float64, h100_like()));
  EXPECT_TRUE(family().is_meant_for(parameters, Type::float64, gpu_like(tuning::Vendor::nvidia, "", "sm_100")));
  EXPECT_FALSE(family().is_meant_for(parameters, Type::float64, gpu_like(tuning::Vendor::nvidia, "", "sm_75")));
  EXPECT_FALSE(family().is_meant_for(parameters, Type::float64, gpu_like(tuning::Vendor::amd, "", "gfx942")));
}

TEST(GemmParameters, EachKindOfMatrixUnitHasItsPrecisions) {
  const Parameters half_units = gemm_presets("half_units");
  EXPECT_TRUE(family().is_meant_for(half_units, Type::bfloat16, h100_like()));
  EXPECT_FALSE(family().is_meant_for(half_units, Type::float32, h100_like()));
  EXPECT_FALSE(family().is_meant_for(half_units, Type::float16, gpu_like(tuning::Vendor::nvidia, "", "sm_100")));
  EXPECT_FALSE(family().is_meant_for(gemm_presets("matrix_units"), Type::float16, h100_like()));
}

TEST(GemmParameters, EachGpuGetsItsMatrixUnitsByDefault) {
  const tuning::Database database(
      {}, [](tuning::Family id) { return opencl::kernel_family(id).variants(); }, stderr_log());
  const auto variants_of = [&](const std::string& architecture, ShapeClass shape) {
    const DeviceInfo device = gpu_of(architecture);
    std::string letters;
    for (const Type type : {Type::float16, Type::bfloat16, Type::float32, Type::float64}) {
      const auto rungs = opencl::rungs_for({tuning::Family::gemm, type, shape}, database, device, false);
      EXPECT_EQ(family().misfit(rungs.front().parameters, type, device), std::nullopt);
      letters += rungs.front().parameters.variant.front();
    }
    return letters;
  };
  // Each letter starts a variant's name: bulk_units, matrix_units, portable or warp_units.
  const std::map<std::string, std::string> expected{
      {"sm_70", "pppp"},   {"sm_75", "wppp"},   {"sm_80", "wwpm"},   {"sm_86", "wwpp"},   {"sm_89", "wwpp"},
      {"sm_90", "wwpm"},   {"sm_100", "wwpm"},  {"sm_120", "wwpp"},  {"gfx906", "pppp"},  {"gfx90a", "ppww"},
      {"gfx942", "wwww"},  {"gfx1030", "pppp"}, {"gfx1100", "wwpp"}, {"gfx1151", "wwpp"}, {"gfx1170", "pppp"},
      {"gfx1201", "wwpp"}, {"xmx8", "wwpp"},    {"xmx16", "wwpp"},   {"", "pppp"}};
  for (const auto& [architecture, letters] : expected) {
    for (const ShapeClass shape : tuning::all_shape_classes) {
      if (shape == ShapeClass::integer) continue;
      const bool has_own_variant = architecture == "sm_90" && shape == ShapeClass::large;
      EXPECT_EQ(variants_of(architecture, shape), has_own_variant ? "bbpm" : letters)
          << architecture << ' ' << name_of(shape);
    }
  }
}

// A stage would wait for ever for a panel that no warp loads.
TEST(GemmParameters, TheCopyEngineHasAWarpForEachPanel) {
  for (const int tile_m : {64, 128, 256}) {
    for (const int tile_n : {64, 128}) {
      const Parameters tried =
          gemm_presets("bulk_units").with({{"tile_m", tile_m}, {"tile_n", tile_n}, {"half_tiles", 0}});
      EXPECT_EQ(family().misfit(tried, Type::float16, h100_like()).has_value(), (tile_m + tile_n) / 64 > tile_n / 16);
    }
  }
}

TEST(GemmPlan, HasNoPathForASymmetricFactorWithoutItsPrecision) {
  DeviceInfo device = gpu_of("xmx8");
  const Call call = mirrored_product(Type::float64, {8192, 8}, false, false);
  EXPECT_EQ(family().paths(call, gemm_values(gemm_presets("integer")), device).size(), 1);
  device.has_float64 = false;
  EXPECT_THAT(family().paths(call, gemm_values(gemm_presets("integer")), device), testing::IsEmpty());
}

TEST(GemmParameters, AnOlderDriverGetsHopperUnitsWithoutTheCopyEngine) {
  const auto variants = [](tuning::Family id) { return opencl::kernel_family(id).variants(); };
  const tuning::Database database({}, variants, stderr_log());
  DeviceInfo device = h100_like();
  device.identity.driver = "550.54.15";
  const auto rungs =
      opencl::rungs_for({tuning::Family::gemm, Type::float16, ShapeClass::large}, database, device, false);
  EXPECT_EQ(rungs.front().parameters.variant, "half_units");
}

TEST(GemmTuning, WorkloadsAreOfTheirClassAndTheFirstCandidatesFit) {
  for (const DeviceInfo& device : {h100_like(), gpu_of("sm_75"), gpu_of("gfx942"), gpu_of("xmx8"),
                                   gpu_like(tuning::Vendor::amd), cpu_like("", 1, 16), cpu_like("", 16, 64)}) {
    for (const Type type : all_precisions) {
      for (const ShapeClass shape : tuning::all_shape_classes) {
        if (shape == ShapeClass::integer && !needs_float64(type)) continue;
        SCOPED_TRACE(fmt::format("{} {} on {} units", precision_name(type), name_of(shape), device.compute_units));
        for (const Call& call : family().workload(type, shape, device))
          EXPECT_EQ(family().classify(call, device), shape);
        const auto candidates = family().candidates(type, shape, device);
        ASSERT_GE(candidates.size(), 10);
        EXPECT_EQ(family().misfit(candidates[0], type, device), std::nullopt);
      }
    }
  }
}

}  // namespace
}  // namespace ballast::test
