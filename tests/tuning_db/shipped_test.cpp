#include <gmock/gmock.h>

#include "backends/opencl/families/families.hpp"
#include "core/types.hpp"
#include "tests/support/files.hpp"
#include "tuning_db/reader/document.hpp"
#include "tuning_db/reader/entry.hpp"

namespace ballast::tuning {
namespace {

std::span<const VariantSpec> real_variants(Family family) { return opencl::kernel_family(family).variants(); }

TEST(ShippedEntries, LoadWithoutAWarning) {
  const auto fail = [](void* /*context*/, std::uint32_t /*level*/, const char* message) { ADD_FAILURE() << message; };
  const Database database({}, real_variants, Log(LogLevel::warn, {.log = fail}));
}

TEST(ShippedEntries, EveryVendorHasGemmDefaults) {
  const Database database({}, real_variants, Log(LogLevel::off, {}));
  for (const Vendor vendor : all_vendors) {
    const DeviceIdentity device{.vendor = vendor, .kind = vendor == Vendor::other ? DeviceKind::cpu : DeviceKind::gpu};
    for (const Type type : all_precisions) {
      for (const ShapeClass shape : all_shape_classes) {
        EXPECT_THAT(database.find(device, {Family::gemm, type, shape}),
                    testing::Contains(testing::Field(&Match::source, Source::vendor_default)))
            << name_of(vendor) << ' ' << precision_name(type) << ' ' << name_of(shape);
      }
    }
  }
}

TEST(SchemaFile, ListsTheNamesThatTheReaderTakes) {
  const auto schema = nlohmann::json::parse(test::read_file(BALLAST_SOURCE_DIR "/tuning_db/schema.json"));
  const auto names = [](const auto& values) {
    nlohmann::json list;
    for (const auto value : values) list.push_back(name_of(value));
    return list;
  };
  const auto& definitions = schema.at("$defs");
  EXPECT_EQ(schema["properties"]["format"]["const"], format_version);
  EXPECT_EQ(definitions["entry"]["properties"]["family"]["enum"], names(all_families));
  EXPECT_EQ(definitions["shape"]["enum"], names(all_shape_classes));
  EXPECT_EQ(definitions["device"]["properties"]["vendor"]["enum"], names(all_vendors));
  EXPECT_EQ(definitions["device"]["properties"]["type"]["enum"], names(all_device_kinds));
}

}  // namespace
}  // namespace ballast::tuning
