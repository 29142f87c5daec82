// Turns the rows of A, or the columns of B, into planes of bytes. Either is called a line.
//
// A complex product is a real one of twice the depth and twice the rows: a + bi in A stands for the block
// (a, -b; b, a), and in B for the column (a; b).
#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < (count); ++index)
#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void

// A work-group takes this many lines, and a work-item this many steps of one at a time.
#define LINES 16
#define STEPS 16

// The extents count elements.
typedef struct {
  long offset, line_stride, depth_stride, batch_stride, list, first_item;
  int lines, depth, conjugated, is_left;
} Source;

// Describes a scaled line. The floats are in units of 2^NORM_BITS, and the norms are rounded up.
typedef struct {
  float sum;           // This is the sum of the magnitudes.
  float norm;          // This is the Euclidean norm.
  float step;          // A 1 in the plane of magnitudes stands for this much.
  float root_inexact;  // This is the square root of the number of elements that were rounded.
  float root_non_zeros;
  int scale;  // The elements were multiplied by 2^scale.
  int is_finite;
} Line;

FUNCTION global const ulong* item_of(global const ulong* data, Source source, BATCH_LISTS) {
  const long place = place_in_batch(batch_lists, source.list, source.first_item + get_group_id(2));
  return data + (source.offset + place * source.batch_stride) * PARTS;
}

FUNCTION long place_of(Source source, int line, int depth) {
  return line * source.line_stride + depth * source.depth_stride;
}

// Returns an element of the real matrix that the source stands for, or zero outside it.
FUNCTION ulong real_at(global const ulong* data, Source source, int line, int depth) {
  const bool is_paired = IS_COMPLEX && source.is_left;
  const int own_line = is_paired ? line / 2 : line, part = (depth + (is_paired ? line : 0)) % PARTS;
  const bool negated = part == 1 && source.conjugated != (is_paired && line % 2 == 0);
  if (own_line >= source.lines || depth / PARTS >= source.depth) return 0;
  return data[place_of(source, own_line, depth / PARTS) * PARTS + part] ^ (negated ? SIGN : 0);
}

FUNCTION int sampled_exponent(global const ulong* data, Source source, int depth) {
  const int apart = (source.lines - 1) / 512 + 1;
  int top = NO_EXPONENT;
  for (long line = get_local_id(0) / LINES * apart; line < source.lines; line += GROUP_SIZE / LINES * apart)
    EACH(part, PARTS) top = max(top, parts_of(data[place_of(source, line, depth) * PARTS + part]).exponent);
  return top;
}

// Finds powers of two that multiply the columns of A and divide the rows of B, so that both are equally large. Any
// powers give the same product, so a sample of the lines will do.
GROUP_KERNEL integer_balance(global const ulong* a_data, Source a, global const ulong* b_data, Source b,
                             global int* shifts, BATCH_LISTS) {
  local int2 shares[GROUP_SIZE];
  const int id = get_local_id(0), depth = get_group_id(0) * LINES + id % LINES, read = min(depth, a.depth - 1);
  int2 top = (int2)(sampled_exponent(item_of(a_data, a, batch_lists), a, read),
                    sampled_exponent(item_of(b_data, b, batch_lists), b, read));
  shares[id] = top;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int share = id % LINES; share < GROUP_SIZE; share += LINES) top = max(top, shares[share]);
  if ((id < LINES) & (depth < a.depth))
    shifts[(long)get_group_id(2) * a.depth + depth] = min(top.x, top.y) == NO_EXPONENT ? 0 : (top.y - top.x) / 2;
}

// The sums are in units of 2^top and of its square, so that they cannot overflow.
typedef struct {
  int top;
  float sum, squares;
  int non_zeros, not_finite;
} Sums;

// A tiny power is rounded up, which keeps a bound a bound.
FUNCTION float power_of_two(int exponent) { return as_float((max(exponent, -60) + 127) << 23); }

FUNCTION Sums merged(Sums x, Sums y) {
  const int top = max(x.top, y.top);
  const float of_x = power_of_two(x.top - top), of_y = power_of_two(y.top - top);
  return (Sums){top, x.sum * of_x + y.sum * of_y, x.squares * (of_x * of_x) + y.squares * (of_y * of_y),
                x.non_zeros + y.non_zeros, x.not_finite | y.not_finite};
}

FUNCTION int exponent_of(float x) { return (as_int(x) >> 23) - 127; }

FUNCTION Line line_of(Sums sums) {
  if (sums.non_zeros == 0) return (Line){0, 0, 1, 0, 0, 0, !sums.not_finite};
  const float slack = 1.01f;  // This covers the rounding of the floats, here and in the guard.
  const float norm = sqrt(sums.squares) * slack;
  const int bits = exponent_of(norm) + 1;
  const float sum = sums.sum * slack * power_of_two(-bits);
  // A typical magnitude becomes 8 to 16. The largest must not set the step, or all others might be 0.
  const float step = power_of_two(exponent_of(sum / sums.non_zeros) - 3);
  return (Line){sum,
                norm * power_of_two(-bits),
                step,
                0,
                sqrt((float)sums.non_zeros),
                NORM_BITS - bits - sums.top,
                !sums.not_finite};
}

FUNCTION Parts balanced(ulong x, global const int* shifts, Source source, int depth) {
  Parts parts = parts_of(x);
  if (parts.digits != 0) parts.exponent += source.is_left ? shifts[depth / PARTS] : -shifts[depth / PARTS];
  return parts;
}

FUNCTION uint4 packed_bytes(const uint* bytes) {
#define WORD(w) (bytes[4 * w] | bytes[4 * w + 1] << 8 | bytes[4 * w + 2] << 16 | bytes[4 * w + 3] << 24)
  return (uint4)(WORD(0), WORD(1), WORD(2), WORD(3));
}

// Writes one piece of each plane, and returns how many of its elements were rounded.
FUNCTION int write_piece(global uint4* to, long plane_pieces, const ulong* values, const Parts* parts, Line line) {
  uint low[STEPS], middle[STEPS], high[STEPS], bytes[STEPS];
  int inexact = 0;
  EACH(e, STEPS) {
    const int shift = 63 - parts[e].exponent - line.scale;
    const ulong magnitude = rounded_shift(parts[e].digits, shift);
    const ulong biased = (1UL << NORM_BITS) + (values[e] & SIGN ? -magnitude : magnitude);
    inexact += lost_by(parts[e].digits, shift) != 0;
    low[e] = biased & 0x1fffff, middle[e] = biased >> 21 & 0x1fffff, high[e] = biased >> 42;
    bytes[e] = min(magnitude >> (NORM_BITS + exponent_of(line.step)), 127UL);
  }
  to[MAGNITUDES * plane_pieces] = packed_bytes(bytes);
#pragma unroll 1
  for (int plane = 0; plane < MODULI; ++plane) {
    constant Modulus* const p = moduli + plane;
    // The bias added 128, which flipping the top bit takes off again. That leaves a signed byte.
    EACH(e, STEPS) {
      bytes[e] = remainder_of(low[e] + middle[e] * p->middle + high[e] * p->high + p->bias, p->value, p->reciprocal);
    }
    to[plane * plane_pieces] = packed_bytes(bytes) ^ 0x80808080;
  }
  return inexact;
}

// The planes are padded with zeros to whole tiles.
GROUP_KERNEL integer_split(global const ulong* data, Source source, global const int* shifts, int padded_depth,
                           global uint4* planes, global Line* lines, BATCH_LISTS) {
  local Sums shares[GROUP_SIZE];
  local int inexact_shares[GROUP_SIZE];
  const int id = get_local_id(0), own_line = get_group_id(0) * LINES + id % LINES;
  const long item = get_group_id(2), padded_lines = get_num_groups(0) * LINES, pieces = padded_depth / STEPS;
  data = item_of(data, source, batch_lists);
  shifts += item * source.depth;
  planes += (item * PLANES * padded_lines + own_line) * pieces;

  ulong values[STEPS];
  Sums sums = {NO_EXPONENT, 0, 0, 0, 0};
  for (int piece = id / LINES; piece < pieces; piece += GROUP_SIZE / LINES) {
    EACH(e, STEPS) values[e] = real_at(data, source, own_line, piece * STEPS + e);
    EACH(e, STEPS) {
      const Parts parts = balanced(values[e], shifts, source, piece * STEPS + e);
      const float size = (uint)(parts.digits >> 40) * 0x1p-23f;
      sums = merged(sums, (Sums){parts.exponent, size, size * size, parts.digits != 0, !is_finite(values[e])});
    }
  }
  shares[id] = sums;
  barrier(CLK_LOCAL_MEM_FENCE);
  sums = shares[id % LINES];
  for (int share = id % LINES + LINES; share < GROUP_SIZE; share += LINES) sums = merged(sums, shares[share]);
  Line line = line_of(sums);

  int inexact = 0;
  for (int piece = id / LINES; piece < pieces; piece += GROUP_SIZE / LINES) {
    Parts parts[STEPS];
    EACH(e, STEPS) values[e] = real_at(data, source, own_line, piece * STEPS + e);
    EACH(e, STEPS) parts[e] = balanced(values[e], shifts, source, piece * STEPS + e);
    inexact += write_piece(planes + piece, padded_lines * pieces, values, parts, line);
  }
  inexact_shares[id] = inexact;
  barrier(CLK_LOCAL_MEM_FENCE);
  inexact = 0;
  for (int share = id % LINES; share < GROUP_SIZE; share += LINES) inexact += inexact_shares[share];
  line.root_inexact = sqrt((float)inexact);
  if (id < LINES) lines[item * padded_lines + own_line] = line;
}
