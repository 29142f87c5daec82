// These routines slide a window over images. An image is stored channel after channel, and a channel line after line.
// plugin.h defines the window, and positions_along() gives the height and width of the result.
#pragma once

#include "ballast/cpp/arguments.hpp"
#include "ballast/cpp/handle.hpp"

namespace ballast {
namespace detail {

constexpr Index patch_length(const Window& window, Index channels) {
  return Arguments::multiply_add(taps_of(window), channels, 0);
}

struct Im2col {
  template <class On = Handle, WritableOrHalf P>
  auto operator()(const On& on, Window window, Index channels, Input<P> image, P patches) const {
    Arguments args("im2col");
    window = args.size(2, "channels", channels).window(1, window);
    return args.finish(
        on, {.operation = Operation::unfold,
             .a = args.solid({3, "image"}, image, pixels_of(window), channels),
             .c = args.solid({4, "patches"}, Output<P>(patches), positions_of(window), patch_length(window, channels)),
             .window = window});
  }
};

struct Col2im {
  template <class On = Handle, WritableOrHalf I>
  auto operator()(const On& on, Window window, Index channels, Input<I> patches, I image) const {
    Arguments args("col2im");
    window = args.size(2, "channels", channels).window(1, window);
    return args.finish(on,
                       {.operation = Operation::fold,
                        .a = args.solid({3, "patches"}, patches, positions_of(window), patch_length(window, channels)),
                        .c = args.solid({4, "image"}, Output<I>(image), pixels_of(window), channels),
                        .window = window});
  }
};

struct Convgemm {
  template <class On = Handle, WritableOrHalf R>
  auto operator()(const On& on, Window window, Index channels, Index filter_count, Index image_count, Input<R> images,
                  Input<R> filters, R results) const {
    Arguments args("convgemm");
    args.size(2, "channels", channels).size(3, "filter_count", filter_count).size(4, "image_count", image_count);
    window = args.window(1, window);
    Call call{.operation = Operation::convolve,
              .a = args.solid({5, "images"}, images, pixels_of(window), channels),
              .b = args.solid({6, "filters"}, filters, patch_length(window, channels), filter_count),
              .c = args.solid({7, "results"}, Output<R>(results), positions_of(window), filter_count),
              .batch_count = image_count,
              .window = window};
    call.b.batch_stride = 0;
    return args.finish(on, call, image_count == 0);
  }
};

}  // namespace detail

// patches[channel][window's line][window's column][position] = the pixel under that element of the window
inline constexpr detail::Im2col im2col;
// This adds each element of such patches to its pixel.
inline constexpr detail::Col2im col2im;
// results[image][filter][position] = the sum of filters[filter][channel][line][column] times the pixels under them
inline constexpr detail::Convgemm convgemm;

}  // namespace ballast
