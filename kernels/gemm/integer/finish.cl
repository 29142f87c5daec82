// Rebuilds the accepted elements from their remainders, by the Chinese remainder theorem, and writes them to C.

// A work-group takes a strip of this many columns of a tile.
#define STRIP 16

FUNCTION global ulong* item_of_target(global ulong* data, Target c, BATCH_LISTS) {
  return data +
         (c.offset + place_in_batch(batch_lists, c.list, c.first_item + get_group_id(2)) * c.batch_stride) * PARTS;
}

FUNCTION void update(global ulong* data, Target c, int row, int column, Number alpha, Number sum, Number beta) {
  const long at = row * c.row_stride + column * c.column_stride;
  const bool on_diagonal = row - column == c.real_diagonal;
  const Number old = is_zero_number(beta) ? (Number)0 : real_number_if(on_diagonal, load_number(data, at, false));
  store_number(real_number_if(on_diagonal, sum_of(scaled_by(alpha, sum), scaled_by(beta, old))), data, at);
}

typedef struct {
  ulong sign, high, low;
} Wide;

// Returns the number nearest to zero that has byte `e` of each word as its remainders.
FUNCTION Wide rebuilt(const uint* remainders, int e) {
  long words[4] = {0};
  EACH(plane, MODULI) EACH(w, 4) words[w] += (ulong)(remainders[plane] >> 8 * e & 255) * moduli[plane].weight[w];
  // The number is below 0.39 M, so a rough quotient rounds to the right multiple of M.
  const uint multiple = (uint)((uint)(words[3] >> 12) * (4096.0f / product_of_moduli[3]) + 0.5f);
  EACH(w, 4) words[w] -= (ulong)multiple * product_of_moduli[w];
  EACH(w, 3) words[w + 1] += words[w] >> 32;
  const ulong high = upsample((uint)words[3], (uint)words[2]), low = upsample((uint)words[1], (uint)words[0]);
  return high & SIGN ? (Wide){SIGN, ~high + (low == 0), -low} : (Wide){0, high, low};
}

GROUP_KERNEL integer_finish(Number alpha, Number beta, global ulong* data, Target c, Block block, global const Line* a,
                            global const Line* b, global uint* products, global const uint* doubts, BATCH_LISTS) {
  const uint2 tile = own_tile(block);
  if (doubts[tile_number(block, tile)] == HOPELESS) return;
  data = item_of_target(data, c, batch_lists);
  a = lines_of_item(a, block.tiles_m * TILE_M);
  b = lines_of_item(b, block.tiles_n * TILE_N);
  products += tile_number(block, tile) * PLANES * (TILE_BYTES / 4);
  const int first = get_group_id(1) * (STRIP * TILE_M / 4);
  for (int word = first + get_local_id(0); word < first + STRIP * TILE_M / 4; word += GROUP_SIZE) {
    const int row = tile.x * TILE_M + word * 4 % TILE_M, column = tile.y * TILE_N + word * 4 / TILE_M;
    uint remainders[MODULI];
    EACH(plane, MODULI) remainders[plane] = products[plane * (TILE_BYTES / 4) + word];
    global uint* const stored_verdicts = products + MAGNITUDES * (TILE_BYTES / 4) + word;
    uint verdicts = *stored_verdicts;
    const bool had_doubts = verdicts != 0;
#pragma unroll 1
    for (int e = 0; e < 4; e += PARTS) {
      if (!is_target(c, (row + e) / PARTS, column)) continue;
      ulong parts[PARTS];
      EACH(part, PARTS) {
        const Line left = a[row + e + part], right = b[column];
        const Wide sum = rebuilt(remainders, e + part);
        parts[part] = double_of(sum.sign, sum.high, sum.low, -left.scale - right.scale);
        // An element's own size is a lower bound of |A| |B| too.
        const uint doubt = verdicts & DOUBTFUL << 8 * (e + part);
        if (doubt != 0 &&
            is_accurate(left, right, sum.high * (0x1p64f / (1UL << NORM_BITS) / (1UL << NORM_BITS)), c.allowance))
          verdicts ^= doubt;
      }
      if ((verdicts >> 8 * e & ((1 << 8 * PARTS) - 1)) == ACCEPTED)
        update(data, c, (row + e) / PARTS, column, alpha, number_from(parts), beta);
    }
    if (had_doubts) *stored_verdicts = verdicts;
  }
}
