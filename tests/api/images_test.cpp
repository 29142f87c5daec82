#include <numeric>

#include "tests/api/each_backend.hpp"
#include "tests/api/own_queue.hpp"

namespace ballast::test {
namespace {

using testing::ElementsAre;
using Images = OnEachBackend;

TEST_P(Images, PatchesAreLaidOutByChannelThenByElementOfTheWindow) {
  // Two channels of 2 x 3 pixels, under a window of 2 x 2 that starts one pixel to the left and moves by two.
  Window window{.height = {2, 2}, .width = {3, 2, 1, 2}};
  std::vector<float> image(12), patches(16, -1);
  std::iota(image.begin(), image.end(), 1);
  ASSERT_TRUE(done(im2col(blas, window, 2, image.data(), patches.data())));
  EXPECT_THAT(patches, ElementsAre(0, 2, 1, 3, 0, 5, 4, 6, 0, 8, 7, 9, 0, 11, 10, 12));
  window.flipped = 1;
  ASSERT_TRUE(done(im2col(blas, window, 1, image.data(), patches.data())));
  EXPECT_THAT(std::span(patches).first(8), ElementsAre(4, 6, 0, 5, 1, 3, 0, 2));
}

TEST_P(Images, Col2imAddsEachElementToItsPixel) {
  const std::vector<float> patches{1, 2, 3, 10, 20, 30};
  std::vector<float> image(4, 100);
  ASSERT_TRUE(done(col2im(blas, {.height = {1, 1}, .width = {4, 2}}, 1, patches.data(), image.data())));
  EXPECT_THAT(image, ElementsAre(101, 112, 123, 130));
}

// Computes one result from the definition.
float convolved(const Window& window, Index channels, const float* image, const float* filter, Index line,
                Index place) {
  const auto& [height, width, flipped] = window;
  float sum = 0;
  for (Index at = 0; at < channels * taps_of(window); ++at) {
    const Index tap = flipped != 0 ? taps_of(window) - 1 - at % taps_of(window) : at % taps_of(window);
    const Index y = line * height.stride - height.pad + tap / width.kernel * height.dilation;
    const Index x = place * width.stride - width.pad + tap % width.kernel * width.dilation;
    if (y >= 0 && y < height.extent && x >= 0 && x < width.extent)
      sum += filter[at] * image[(at / taps_of(window) * height.extent + y) * width.extent + x];
  }
  return sum;
}

TEST_P(Images, ConvgemmFollowsItsDefinition) {
  constexpr Index filter_count = 3, image_count = 2;
  for (const Window& window :
       {Window{{9, 3, 1, 1, 1}, {20, 3, 1, 1, 1}, 0}, Window{{11, 2, 3, 2, 3}, {7, 4, 0, 3, 1}, 1},
        Window{{5, 1, 0, 1, 1}, {6, 1, 0, 1, 1}, 0}, Window{{2, 5, 1, 1, 1}, {1, 2, 0, 1, 1}, 0}}) {
    for (const Index channels : {0, 3}) {
      const Index pixels = channels * pixels_of(window), length = channels * taps_of(window),
                  across = positions_along(window.width);
      const auto images = whole_numbers<float>(image_count * pixels, 1),
                 filters = whole_numbers<float>(filter_count * length, 2);
      std::vector<float> results(image_count * filter_count * positions_of(window), NAN), expected;
      for (Index at = 0; at < std::ssize(results); ++at) {
        const Index plane = at / positions_of(window), position = at % positions_of(window);
        expected.push_back(convolved(window, channels, images.data() + plane / filter_count * pixels,
                                     filters.data() + plane % filter_count * length, position / across,
                                     position % across));
      }
      ASSERT_TRUE(done(
          convgemm(blas, window, channels, filter_count, image_count, images.data(), filters.data(), results.data())));
      EXPECT_EQ(results, expected);
    }
  }
}

TEST_P(Images, AHalfTypeIsSummedInFloat) {
  Float16 pixel(2048.0F);
  // Each of the four elements of the window lies on the pixel once.
  std::vector spread(16, Float16(0.0F));
  for (const Index at : {3, 6, 9, 12}) spread[at] = Float16(0.5F);
  ASSERT_TRUE(done(col2im(blas, {.height = {1, 1}, .width = {1, 4, 3}}, 1, spread.data(), &pixel)));
  EXPECT_EQ(static_cast<float>(pixel), 2050);
}

INSTANTIATE_TEST_SUITE_P(, Images, each_backend);

TEST(ImageArguments, ABadWindowIsNamed) {
  const Handle blas({.backend = "reference"});
  float pixel = 0;
  EXPECT_THAT(im2col(blas, {.height = {1, 1}, .width = {1, 0}}, 1, &pixel, &pixel).message(),
              testing::StartsWith("sim2col: window.width is not valid"));
  EXPECT_EQ(im2col(blas, {.height = {1, 1}, .width = {1, 1}}, -1, &pixel, &pixel).message(),
            "sim2col: channels is -1, but must be at least 0");
  const WindowAxis huge{longest_axis, longest_axis, longest_axis};
  EXPECT_EQ(im2col(blas, {huge, huge}, 65, &pixel, &pixel).status(), Status::invalid);
}

}  // namespace
}  // namespace ballast::test
