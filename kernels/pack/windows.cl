// Turns an image into its patches, and adds patches back. A work-group takes ROWS rows of one column of the output, and
// each column has `tiles` work-groups. Each output gathers what it needs, so no two work-items write the same element.

// These must match ballast_axis and ballast_window in plugin.h.
typedef struct {
  long extent, taps, pad, stride, dilation;
} Axis;

typedef struct {
  Axis height, width;
  long flipped;
} Window;

// Maps an element of the window to its column among the patches of one channel, and such a column back.
FUNCTION long in_order(Window window, long tap) {
  return window.flipped ? window.height.taps * window.width.taps - 1 - tap : tap;
}

FUNCTION Span own_rows(View output, long tiles) {
  const long first = get_group_id(0) % tiles * ROWS;
  return span(first + get_local_id(0), min(first + ROWS, output.rows));
}

// `line_length` is the number of the window's positions along the width.
KERNEL void unfold(Window window, long line_length, long tiles, global const stored* image_data, View image_batch,
                   global stored* patch_data, View patch_batch, BATCH_LISTS) {
  const View image = batch_item(image_batch), patches = batch_item(patch_batch);
  const Axis height = window.height, width = window.width;
  const long column = get_group_id(0) / tiles, taps = height.taps * width.taps;
  const long channel = column / taps, tap = in_order(window, column - channel * taps);
  const long top = tap / width.taps * height.dilation - height.pad,
             left = tap % width.taps * width.dilation - width.pad;
  const Span rows = own_rows(patches, tiles);
  for (long i = rows.begin; i < rows.end; i += GROUP_SIZE) {
    const long line = i / line_length;
    const long y = top + line * height.stride, x = left + (i - line * line_length) * width.stride;
    const bool is_inside = contains(span(0, height.extent), y) && contains(span(0, width.extent), x);
    patch_data[strided_position(patches, i, column)] =
        narrow(is_inside ? strided_element(image_data, image, y * width.extent + x, channel) : ZERO);
  }
}

// Returns the position of the window whose element `tap` lies on `pixel`, or -1.
FUNCTION long position_over(Axis axis, long positions, long pixel, long tap) {
  const long distance = pixel + axis.pad - tap * axis.dilation, place = distance / axis.stride;
  return distance >= 0 && place * axis.stride == distance && place < positions ? place : -1;
}

KERNEL void fold(Window window, long line_length, long tiles, global const stored* patch_data, View patch_batch,
                 global stored* image_data, View image_batch, BATCH_LISTS) {
  const View image = batch_item(image_batch), patches = batch_item(patch_batch);
  const Axis height = window.height, width = window.width;
  const long channel = get_group_id(0) / tiles, lines = patches.rows / line_length;
  const Span rows = own_rows(image, tiles);
  for (long i = rows.begin; i < rows.end; i += GROUP_SIZE) {
    const long y = i / width.extent, x = i - y * width.extent;
    element sum = strided_element(image_data, image, i, channel);
    for (long down = 0; down < height.taps; ++down) {
      const long line = position_over(height, lines, y, down);
      for (long across = 0; across < (line < 0 ? 0 : width.taps); ++across) {
        const long place = position_over(width, line_length, x, across);
        const long column = channel * height.taps * width.taps + in_order(window, down * width.taps + across);
        if (place >= 0) sum += strided_element(patch_data, patches, line * line_length + place, column);
      }
    }
    image_data[strided_position(image, i, channel)] = narrow(sum);
  }
}
