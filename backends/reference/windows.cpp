// These are the operations that slide a window over an image.
#include <vector>

#include "backends/reference/matrix.hpp"
#include "backends/reference/routines.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

constexpr Index outside = -1;

// Calls `action(position, column, pixel)` for the patches of one channel. The pixel may be `outside`.
template <class Action>
void for_each_in_patches(const Window& window, Index channel, const Action& action) {
  const auto& [height, width, flipped] = window;
  const Index taps = taps_of(window), lines = positions_along(height), line_length = positions_along(width);
  for (Index tap = 0; tap < taps; ++tap) {
    const Index column = channel * taps + (flipped != 0 ? taps - 1 - tap : tap);
    for (Index line = 0; line < lines; ++line) {
      const Index y = line * height.stride + tap / width.kernel * height.dilation - height.pad;
      for (Index place = 0; place < line_length; ++place) {
        const Index x = place * width.stride + tap % width.kernel * width.dilation - width.pad;
        const bool is_inside = Range{0, height.extent}.contains(y) && Range{0, width.extent}.contains(x);
        action(line * line_length + place, column, is_inside ? y * width.extent + x : outside);
      }
    }
  }
}

template <class T>
void unfold(const Window& window, const Matrix<T>& image, const Matrix<T>& patches) {
  for (Index channel = 0; channel < image.cols; ++channel) {
    for_each_in_patches(window, channel, [&](Index position, Index column, Index pixel) {
      patches.set(position, column, pixel == outside ? T(0) : image(pixel, channel));
    });
  }
}

template <class T>
void fold(const Window& window, const Matrix<T>& patches, const Matrix<T>& image) {
  for (Index channel = 0; channel < image.cols; ++channel) {
    for_each_in_patches(window, channel, [&](Index position, Index column, Index pixel) {
      if (pixel != outside) image.set(pixel, channel, image(pixel, channel) + patches(position, column));
    });
  }
}

}  // namespace

void run_windowed(const Call& call, const std::function<void(const Call&)>& multiply) {
  visit_type(call.type(), [&]<class T>(T) {
    std::vector<T> room(call.operation == Operation::convolve ? call.c.rows * call.b.rows : 0);
    const View patches = dense_view(call.type(), Memory::host, room.data(), call.c.rows, call.b.rows, call.c.rows);
    for_each_batch_item(call, [&](const Call& item) {
      if (call.operation == Operation::fold) return fold(call.window, Matrix<T>(item.a), Matrix<T>(item.c));
      if (call.operation == Operation::unfold) return unfold(call.window, Matrix<T>(item.a), Matrix<T>(item.c));
      unfold(call.window, Matrix<T>(item.a), Matrix<T>(patches));
      multiply({.a = patches, .b = item.b, .c = item.c});
    });
  });
}

}  // namespace ballast::reference
