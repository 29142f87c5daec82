// Decides for each element of C, before the modular products, whether rounding A and B to integers can harm it.

// Describes a block of C in elements. Its triangle has lowest <= row - column <= highest.
typedef struct {
  long offset, row_stride, column_stride, batch_stride, list, first_item;
  int rows, columns, lowest, highest;
  int real_diagonal;  // On the diagonal of a Hermitian C, row - column has this value.
  float allowance;    // The error may be this many times u |A| |B|. If it is negative, even an exact piece of k fails.
} Target;

// A verdict replaces each byte in the plane of magnitudes.
#define ACCEPTED 0
#define DOUBTFUL 1
#define REFUSED 2

FUNCTION bool is_target(Target c, int row, int column) {
  return (row < c.rows) & (column < c.columns) & (row - column >= c.lowest) & (row - column <= c.highest);
}

// `least` is at most (|A| |B|) of the element, in units of 2^(2 NORM_BITS). Each rounded element is off by half a unit
// at most, and meets one element of the other line.
FUNCTION bool is_accurate(Line a, Line b, float least, float allowance) {
  const float error = (min(a.root_inexact * b.norm, b.sum) + min(b.root_inexact * a.norm, a.sum)) / 2;
  // A native sum of few terms is more accurate than k suggests. In particular, A I must be A.
  // The parts of a complex number are counted apart, and they share the allowance.
  const float of_part = IS_COMPLEX ? M_SQRT1_2_F : 1.0f;
  allowance = min(allowance, max(min(a.root_non_zeros, b.root_non_zeros) * of_part - 1.001f, 0.0f) * of_part);
  return error <= allowance * (1 << (NORM_BITS - 53)) * least;
}

// `code` is the product of the magnitudes, as product.cl rounds it down to a byte.
FUNCTION uint verdict_on(Line a, Line b, uint code, float allowance) {
  if (!(a.is_finite & b.is_finite)) return REFUSED;
  if (a.norm == 0 || b.norm == 0) return ACCEPTED;
  if (allowance < 0) return REFUSED;
  // What may overflow or become subnormal must do so as in a native product.
  const int scale = a.scale + b.scale;
  if (scale > 1022 || scale < 2 * NORM_BITS - 1022) return REFUSED;
  const float least = code == 0 ? 0 : as_float((code - 1 + (127 << 3)) << 20) * a.step * b.step;
  return is_accurate(a, b, least, allowance) ? ACCEPTED : DOUBTFUL;
}

FUNCTION uint2 own_tile(Block block) {
  return (uint2)((uint)get_group_id(0) % block.tiles_m, (uint)get_group_id(0) / block.tiles_m);
}

FUNCTION global const Line* lines_of_item(global const Line* lines, int count) {
  return lines + (long)get_group_id(2) * count;
}

// A single dot product costs so much more than its share of a native tile that a tile is hopeless from a sixteenth on.
GROUP_KERNEL integer_judge(Block block, Target c, global const Line* a, global const Line* b, global uint* products,
                           global uint* doubts, BATCH_LISTS) {
  local uint2 shares[GROUP_SIZE];
  const uint2 tile = own_tile(block);
  const int id = get_local_id(0);
  a = lines_of_item(a, block.tiles_m * TILE_M);
  b = lines_of_item(b, block.tiles_n * TILE_N);
  products += (tile_number(block, tile) * PLANES + MAGNITUDES) * (TILE_BYTES / 4);
  uint wanted = 0, doubted = 0;
  for (int word = id; word < TILE_BYTES / 4; word += GROUP_SIZE) {
    const int row = tile.x * TILE_M + word * 4 % TILE_M, column = tile.y * TILE_N + word * 4 / TILE_M;
    const uint codes = products[word];
    uint verdicts = 0;
    EACH(e, 4) {
      if (!is_target(c, (row + e) / PARTS, column)) continue;
      const uint verdict = verdict_on(a[row + e], b[column], codes >> 8 * e & 255, c.allowance);
      verdicts |= verdict << 8 * e;
      wanted += 1;
      doubted += verdict != ACCEPTED;
    }
    products[word] = verdicts;
  }
  shares[id] = (uint2)(wanted, doubted);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id != 0) return;
  uint2 total = 0;
  for (int share = 0; share < GROUP_SIZE; ++share) total += shares[share];
  doubts[tile_number(block, tile)] = 16 * total.y >= total.x ? HOPELESS : total.y;
}
