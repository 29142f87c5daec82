// Devices that lack double precision, or have next to no room.
#include <gmock/gmock.h>

#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"

namespace ballast::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class DeviceLimits : public testing::TestWithParam<Family> {
 protected:
  const Subject& subject = subject_of(GetParam());
};

TEST_P(DeviceLimits, WithoutDoublePrecisionOnlyDoublesGoToTheCpu) {
  const fault::Injection injection({}, {.no_float64 = true});
  const OpenedPlugin plugin = open_tuned();
  for (const Type type : {Type::float64, Type::complex128, Type::float32})
    EXPECT_TRUE(subject.problem(type).is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.steps,
              ElementsAre(subject.name() + " d: opencl -> reference", subject.name() + " z: opencl -> reference"));
  EXPECT_THAT(plugin.warnings(), ElementsAre(HasSubstr("has no double precision")));
  for (const fault::Record& record : injection.records()) EXPECT_TRUE(record.defines("REAL_BITS=32"));
}

TEST_P(DeviceLimits, WorkGroupsOfOneItemAreEnough) {
  const fault::Injection injection({}, {.max_group_size = 1});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(subject.problem().is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.reasons, AllOf(testing::Not(testing::IsEmpty()), Each(StartsWith("not applicable"))));
  for (const fault::Record& record : injection.records()) EXPECT_FALSE(subject.is_tuned(record));
}

// OpenCL's embedded profile promises 1 KiB.
TEST_P(DeviceLimits, AQuarterKilobyteOfLocalMemoryIsEnough) {
  const fault::Injection injection({}, {.local_memory_bytes = 256});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(subject.problem().is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  // Some find out at their launch: the matrix-unit variant does not go by the reported limit, and NVIDIA's driver adds
  // a few bytes to a kernel that fills it exactly.
  EXPECT_THAT(outcome.reasons, Each(testing::AnyOf(StartsWith("not applicable"), HasSubstr(": Out of Resources"))));
}

TEST_P(DeviceLimits, WhatDoesNotFitInABufferGoesToTheCpu) {
  for (const std::uint64_t bytes : {64, 1024, 4096, 16'384}) {
    SCOPED_TRACE(bytes);
    const fault::Injection injection({}, {.max_allocation_bytes = bytes});
    const OpenedPlugin plugin = open_tuned();
    EXPECT_TRUE(subject.problem().is_solved_by(plugin));
    const Outcome outcome(plugin);
    EXPECT_EQ(outcome.on_opencl + outcome.on_cpu, 1);
    EXPECT_EQ(std::ssize(plugin.warnings()), outcome.on_cpu);
    EXPECT_THAT(outcome.steps, Each(subject.name() + " d: opencl -> reference"));
    EXPECT_TRUE(bytes > 64 || outcome.on_cpu == 1);
  }
}

INSTANTIATE_TEST_SUITE_P(, DeviceLimits, testing::ValuesIn(tuning::all_families), family_name);

}  // namespace
}  // namespace ballast::test
