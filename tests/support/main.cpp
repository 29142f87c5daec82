// Starts every test program apart from the user's own settings, tuning files and caches.
#include <gmock/gmock.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // BALLAST_DEVICE stays, to choose the device under test.
  for (const char* name :
       {"BALLAST_BACKEND", "BALLAST_FORCE_DEFAULTS", "BALLAST_STRICT", "BALLAST_VERIFY", "BALLAST_TUNING_DB",
        "BALLAST_CACHE_DIR", "BALLAST_SYSTEM_BLAS", "BALLAST_DEVICE_MEMORY", "BALLAST_LOG", "BALLAST_REPORT"}) {
    unsetenv(name);
  }
  setenv("XDG_DATA_HOME", BALLAST_BUILD_DIR "/tests/data-home", 1);
  setenv("XDG_CACHE_HOME", BALLAST_BUILD_DIR "/tests/cache-home", 1);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
