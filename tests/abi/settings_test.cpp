#include "core/settings.hpp"

#include <gmock/gmock.h>

#include "tests/support/process.hpp"

namespace ballast {
namespace {

using test::ScopedVariables;

TEST(Settings, ValuesIgnoreCaseAndOuterSpaces) {
  const ScopedVariables variables(
      {{"BALLAST_STRICT", " Yes\r"}, {"BALLAST_FORCE_DEFAULTS", "OFF"}, {"BALLAST_LOG", "Trace "}});
  const Settings settings = read_settings(nullptr);
  EXPECT_TRUE(settings.strict);
  EXPECT_FALSE(settings.force_defaults);
  EXPECT_EQ(settings.log_level, LogLevel::trace);
}

TEST(Settings, SizesTakeUnits) {
  for (const char* text : {"512M", "512 mb", "512MiB", "0.5G", "536870912"}) {
    const ScopedVariables variables({{"BALLAST_DEVICE_MEMORY", text}, {"BALLAST_LOG", "off"}});
    EXPECT_EQ(read_settings(nullptr).device_memory, 512U << 20) << text;
  }
}

TEST(Settings, OptionsOverrideVariables) {
  const ScopedVariables variables({{"BALLAST_FORCE_DEFAULTS", "1"}, {"BALLAST_DEVICE", "gpu"}});
  const ballast_options options{.size = sizeof(options), .force_defaults = BALLAST_SWITCH_OFF, .device = "cpu"};
  EXPECT_FALSE(read_settings(&options).force_defaults);
  EXPECT_EQ(read_settings(&options).device, "cpu");
}

TEST(Settings, ABadValueWarnsOnceWithTheValidOnes) {
  const ScopedVariables variables({{"BALLAST_STRICT", "maybe"}, {"BALLAST_DEVICE_MEMORY", "1,5G"}});
  testing::internal::CaptureStderr();
  const Settings settings = read_settings(nullptr);
  const FullOptions for_plugin(settings);
  EXPECT_FALSE(read_settings(&for_plugin).strict);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "ballast: warning: BALLAST_STRICT=\"maybe\" is not valid (use 1/0, true/false, on/off or yes/no); using "
            "the default\n"
            "ballast: warning: BALLAST_DEVICE_MEMORY=\"1,5G\" is not valid (use a size such as 512M or 2G); using the "
            "default\n");
}

}  // namespace
}  // namespace ballast
