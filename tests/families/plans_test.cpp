// What the six standard families plan, for devices that exist only on paper.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <map>

#include "backends/opencl/families/block_solve/triangular_plan.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "tests/families/random_calls.hpp"

namespace ballast::opencl {
namespace {

using testing::ElementsAre;

constexpr std::span<const Family> standard_families(tuning::all_families.data(), tuning::all_families.size() - 1);
constexpr Type d = Type::float64;

DeviceInfo paper_device(DeviceKind kind, Index group_size, Index local_bytes) {
  return {.identity = {.kind = kind},
          .compute_units = kind == DeviceKind::gpu ? 100 : 4,
          .max_group_size = group_size,
          .max_group_extents = {group_size, 1, 1},
          .local_memory_bytes = local_bytes,
          .memory_bytes = Index{16} << 30,
          .max_allocation_bytes = Index{4} << 30,
          .has_float64 = true};
}

const DeviceInfo gpu = paper_device(DeviceKind::gpu, 1024, 48 << 10);
const std::array paper_devices{gpu, paper_device(DeviceKind::cpu, 4096, 1 << 20),
                               paper_device(DeviceKind::gpu, 1, 1024)};

// Plans on portable parameters, and keeps the calls that reach gemm in place of planning them.
class Planner {
 public:
  explicit Planner(const DeviceInfo& device) : device_(device) {}

  Plan plan(const Call& call) {
    return make_plan(call, device_, [this](const RoutedCall& routed) {
      const KernelFamily& family = kernel_family(routed.family == Family::gemm ? Family::map : routed.family);
      const Type type = routed.call.type();
      const auto& parameters =
          parameters_.try_emplace({family.id(), type}, family.portable(type, device_)).first->second;
      if (routed.family != Family::gemm) return choose(family, parameters, routed.call, device_);
      products.push_back(routed.call);
      return Choice(family, parameters, {}, Type::none);
    });
  }

  std::vector<std::string_view> kernels(const Call& call) {
    std::vector<std::string_view> names;
    for (const Step& step : plan(call).steps)
      names.push_back(step.choice.type == Type::none ? "gemm" : step.launch.kernel);
    return names;
  }

  std::vector<Call> products;

 private:
  const DeviceInfo& device_;
  std::map<std::pair<Family, Type>, Parameters> parameters_;
};

bool has_wide_launch(const Call& call, const DeviceInfo& device) {
  Planner planner(device);
  return planner.plan(call).steps.at(0).launch.program.options().find("-DWIDTH=1 ") == std::string::npos;
}

TEST(FamilyParameters, PortableOnesFitEveryDevice) {
  for (const Family family : standard_families) {
    for (const DeviceInfo& device : paper_devices) {
      for (const Type type : blas_types) {
        const Parameters parameters = kernel_family(family).portable(type, device);
        EXPECT_EQ(kernel_family(family).misfit(parameters, type, device), std::nullopt)
            << name_of(family) << to_text(parameters);
      }
    }
  }
}

TEST(FamilyParameters, AMisfitNamesItsCause) {
  const KernelFamily& family = block_solve_family();
  const auto cause = [&](std::string_view name, int value, const DeviceInfo& device) {
    return family.misfit(family.portable(d, gpu).with({{name, value}}), d, device).value_or("");
  };
  EXPECT_EQ(cause("block", 48, gpu), "block must be a power of two");
  EXPECT_EQ(cause("group_size", 4, gpu), "block / rows_per_item must be from 1 to group_size");
  EXPECT_EQ(cause("group_size", 64, paper_devices[2]), "group_size is 64, but the device allows 1");
  EXPECT_THAT(cause("group_size", 1024, gpu), testing::HasSubstr("local memory"));
}

TEST(FamilyParameters, TheTunerGetsCandidatesInRangeAndCallsOfTheirFamily) {
  for (const Family id : standard_families) {
    const KernelFamily& family = kernel_family(id);
    for (const DeviceInfo& device : {gpu, paper_devices[1]}) {
      const auto candidates = family.candidates(d, ShapeClass::large, device);
      ASSERT_GT(candidates.size(), 1U);
      EXPECT_EQ(family.misfit(candidates.front(), d, device), std::nullopt) << name_of(id);
      for (const Parameters& candidate : candidates) {
        for (const auto& spec : family.variants()[0].parameters) {
          EXPECT_EQ(candidate[spec.name], std::clamp(candidate[spec.name], spec.min, spec.max));
        }
      }
      for (const Call& call : family.workload(d, ShapeClass::large, device)) EXPECT_EQ(route(call).family, id);
      for (const Call& call : family.sample_calls(d)) EXPECT_EQ(route(call).family, id);
    }
  }
}

void expect_sound_plan(const Call& call, const DeviceInfo& device) {
  SCOPED_TRACE(test::describe(call));
  Planner planner(device);
  const Plan plan = planner.plan(call);
  for (const Step& step : plan.steps) EXPECT_LE(step.launch.group_size.x, device.max_group_size);

  Index scratch = 0, operands = 0;
  for (const Scratch& slot : plan.scratch) scratch += slot.contents.empty() ? slot.bytes : 0;
  // Columns of scratch are padded to 16 bytes.
  for (const View& view : {call.a, call.b, call.c})
    operands += (view.rows + 3) * (view.cols + 3) * call.batch_count * bytes_of(view.type);
  EXPECT_LE(scratch, operands);

  const RoutedCall routed = route(call);
  if (routed.family == Family::gemm) return;
  const Choice& choice = plan.steps.at(0).choice;
  if (choice.family->id() != routed.family || choice.type == Type::none) return;
  EXPECT_THAT(choice.family->paths(routed.call, choice.values, device), testing::Contains(choice.path));
}

TEST(FamilyPlans, StayWithinTheDeviceTheOperandsSizeAndTheDeclaredPaths) {
  const test::Dice dice = test::seeded_dice(1);
  for (const Family family : standard_families) {
    for (const DeviceInfo& device : paper_devices) {
      for (int round = 0; round < 40; ++round)
        expect_sound_plan(test::random_call(family, blas_types.at(round % 4), dice), device);
    }
  }
}

TEST(FamilyPlans, AccessesAreWideOnlyWhereLargeAndAligned) {
  const auto scaling = [](Index length, Index offset, Index stride) {
    View x = sample::vector(d, length, stride);
    x.offset = offset;
    return Call{.operation = Operation::scal, .c = x};
  };
  EXPECT_TRUE(has_wide_launch(scaling(1 << 20, 2, 1), gpu));
  EXPECT_FALSE(has_wide_launch(scaling(1 << 20, 1, 1), gpu));
  EXPECT_FALSE(has_wide_launch(scaling(1 << 20, 0, 2), gpu));
  EXPECT_FALSE(has_wide_launch(scaling(1 << 10, 0, 1), gpu));
  EXPECT_TRUE(has_wide_launch(scaling(1 << 20, 1, 1), paper_devices[1]));
}

TEST(FamilyPlans, ALargeTransposeIsSkewedWhereColumnsSplitSectors) {
  const auto is_skewed = [](Index order, Index offset, const DeviceInfo& device) {
    View c = sample::matrix(d, order, order);
    c.offset = offset;
    Planner planner(device);
    const Plan plan = planner.plan({.operation = Operation::axpy, .a = c.transposed(), .c = c});
    return !plan.steps.at(0).launch.program.options().ends_with("-DSKEW=0");
  };
  EXPECT_TRUE(is_skewed(1025, 0, gpu));
  EXPECT_TRUE(is_skewed(1024, 2, gpu));
  EXPECT_FALSE(is_skewed(1028, 4, gpu));
  EXPECT_FALSE(is_skewed(65, 0, gpu));
  EXPECT_FALSE(is_skewed(1025, 0, paper_devices[1]));
}

TEST(FamilyPlans, AReductionTakesOneLaunchOrTwo) {
  const auto dot = [](Index length) {
    const View x = sample::vector(d, length);
    return Planner(gpu).kernels({.operation = Operation::dot, .a = x, .b = x, .c = sample::vector(d, 1)}).size();
  };
  EXPECT_EQ(dot(0), 1U);
  EXPECT_EQ(dot(1000), 1U);
  EXPECT_EQ(dot(Index{1} << 33), 2U);
}

TEST(FamilyPlans, AMatrixOfFewRowsIsCutAlongThem) {
  const auto product = [](Index rows, Index cols) {
    return Planner(gpu).kernels(
        {.a = sample::matrix(d, rows, cols), .b = sample::vector(d, cols), .c = sample::vector(d, rows)});
  };
  EXPECT_THAT(product(64, 1 << 16), ElementsAre("dense_product", "add_parts"));
  EXPECT_THAT(product(1 << 20, 64), ElementsAre("dense_product"));
  EXPECT_THAT(product(512, 256), ElementsAre("dense_product")) << "narrow tiles save the second launch";
  EXPECT_THAT(product(64, 64), ElementsAre("general_product"));
}

TEST(FamilyPlans, ShortColumnsOfAnOuterProductShareWorkGroups) {
  const auto groups = [](Index rows) {
    const Call call{.a = sample::vector(d, rows),
                    .b = sample::vector(d, 1 << 16).transposed(),
                    .c = sample::matrix(d, rows, 1 << 16)};
    return Planner(gpu).plan(call).steps.at(0).launch.groups.x;
  };
  EXPECT_EQ(groups(15), 4 * groups(3));
}

TEST(FamilyPlans, ABatchTakesALaunchForEach32768Items) {
  const std::vector<Index> places(40'000);
  const View x = sample::vector(d), a = sample::matrix(d), triangle = sample::lower(d, Structure::triangular);
  for (Call call : {Call{.operation = Operation::axpy, .a = x, .c = x}, Call{.a = a, .b = x, .c = x},
                    Call{.operation = Operation::trsolve, .a = triangle, .c = a}}) {
    for (const Index* list : {static_cast<const Index*>(nullptr), places.data()}) {
      call.batch_count = std::ssize(places);
      call.c.batch_stride = 100;
      call.c.batch_places = list;
      Planner planner(gpu);
      const Plan plan = planner.plan(call);
      ASSERT_EQ(plan.steps.size(), 2U);
      EXPECT_EQ(plan.steps[0].launch.groups.z + plan.steps[1].launch.groups.z, call.batch_count);
    }
  }
}

TEST(FamilyPlans, SymmetricProductsRunOnGemm) {
  const View symmetric = sample::lower(d, Structure::symmetric), dense = sample::matrix(d);
  EXPECT_THAT(Planner(gpu).kernels({.a = symmetric, .b = dense, .c = dense}), ElementsAre("copy_tiles", "gemm"));
  EXPECT_THAT(Planner(gpu).kernels({.operation = Operation::mul2, .a = dense, .b = dense, .c = symmetric}),
              ElementsAre("gemm", "gemm"));
}

TEST(FamilyPlans, AShallowUpdateOfRankTwoKPassesOverALargeOutputOnce) {
  const View factor = sample::matrix(d, 4096, 8), c = sample::lower(d, Structure::symmetric, Storage::full, 4096);
  Planner planner(gpu);
  planner.plan({.operation = Operation::mul2, .a = factor, .b = factor, .c = c});
  ASSERT_EQ(planner.products.size(), 1);
  EXPECT_EQ(planner.products[0].a.cols, 16);
}

TEST(FamilyPlans, ASmallTriangleWithManyRightSidesTakesMoreOfThemInEachGroup) {
  const Parameters parameters =
      block_solve_family().portable(d, gpu).with({{"group_size", 128}, {"block", 64}, {"rows_per_item", 4}});
  const auto groups = [&](Operation operation, Index order) {
    const View a = sample::lower(d, Structure::triangular, Storage::full, order);
    const Call call{.operation = operation, .a = a, .c = sample::matrix(d, order, 1 << 20)};
    return make_plan(call, choose(block_solve_family(), parameters, call, gpu), gpu, {}).steps.at(0).launch.groups.x;
  };
  EXPECT_EQ(4 * groups(Operation::trsolve, 16), groups(Operation::trsolve, 17));
  EXPECT_EQ(4 * groups(Operation::trmul, 8), groups(Operation::trmul, 9));
}

TEST(FamilyPlans, ASolveForOneColumnSweepsOnlyWhereLocalMemoryAllows) {
  const KernelFamily& family = block_solve_family();
  const Parameters parameters = family.portable(d, gpu).with({{"group_size", 128}, {"block", 64}});
  const Call call{
      .operation = Operation::trsolve, .a = sample::lower(d, Structure::triangular), .c = sample::vector(d)};
  for (const auto& [kib, kernel] : {std::pair{32, "solve_block"}, {16, "solve_column"}}) {
    const DeviceInfo device = paper_device(DeviceKind::gpu, 256, kib << 10);
    EXPECT_EQ(family.misfit(parameters, d, device), std::nullopt);
    const Choice choice = choose(family, parameters, call, device);
    EXPECT_THAT(family.paths(call, choice.values, device), testing::Contains(choice.path));
    EXPECT_EQ(make_plan(call, choice, device, {}).steps.at(0).launch.kernel, kernel);
  }
}

TEST(FamilyPlans, TrianglesLeaveAllButTheirDiagonalBlocksToGemm) {
  constexpr Index order = 1024;
  const View a = sample::lower(d, Structure::triangular, Storage::full, order), c = sample::matrix(d, order, order);
  for (const Operation operation : {Operation::trsolve, Operation::trmul}) {
    Planner planner(gpu);
    const KernelFamily& family = block_solve_family();
    const Index block = block_rows(operation, family.values_of(family.portable(d, gpu)).as<BlockSolveParameters>());
    planner.plan({.operation = operation, .a = a.transposed(), .c = c.transposed()});
    Index covered = 0;
    for (const Call& product : planner.products) covered += product.b.rows * product.b.cols * product.batch_count;
    EXPECT_EQ(covered, order * (order - block) / 2);
    // trmul makes one batch of each level.
    EXPECT_EQ(std::ssize(planner.products), operation == Operation::trsolve
                                                ? order / block - 1
                                                : std::countr_zero(static_cast<unsigned>(order / block)));
  }
}

}  // namespace
}  // namespace ballast::opencl
