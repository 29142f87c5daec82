// Computes the elements that the guard did not accept, in double precision. Where the integer products pay, doubles are
// so slow that these loops need no local memory to keep up with them.
#define TILE_ROWS (TILE_M / PARTS)

// In a hopeless tile, a work-item holds this many sums each way. Doubles in software would gain nothing by that.
#define HELD (4 / PARTS)
#define HOLDS_BLOCKS (REAL_BITS == 64)

// Terms are summed in runs of this many, which keeps the error of a long sum small.
#define RUN 32

typedef struct {
  global const ulong *a_data, *b_data;
  global ulong* c_data;
  Source a, b;
  Target c;
  Number alpha, beta;
} Product;

// Computes `count` rows, which lie `apart`, of `count` columns.
FUNCTION void compute_natively(const Product* p, int row, int apart, int column, int count) {
  Number sums[HELD][HELD];
  EACH(i, HELD) EACH(j, HELD) sums[i][j] = 0;
  for (int start = 0; start < p->a.depth; start += RUN) {
    Number run[HELD][HELD];
    EACH(i, HELD) EACH(j, HELD) run[i][j] = 0;
    for (int depth = start; depth < min(start + RUN, p->a.depth); ++depth) {
      Number a[HELD], b[HELD];
      EACH(e, HELD) if (e < count) {
        a[e] = load_number(p->a_data, place_of(p->a, min(row + e * apart, p->a.lines - 1), depth), p->a.conjugated);
        b[e] = load_number(p->b_data, place_of(p->b, min(column + e, p->b.lines - 1), depth), p->b.conjugated);
      }
      EACH(i, HELD) EACH(j, HELD) if (max(i, j) < count) run[i][j] = add_product(a[i], b[j], run[i][j]);
    }
    EACH(i, HELD) EACH(j, HELD) if (max(i, j) < count) sums[i][j] = sum_of(sums[i][j], run[i][j]);
  }
  EACH(i, HELD) EACH(j, HELD) {
    if (max(i, j) < count && is_target(p->c, row + i * apart, column + j))
      update(p->c_data, p->c, row + i * apart, column + j, p->alpha, sums[i][j], p->beta);
  }
}

// `tally` is a count of 64 bits, to which the recomputed elements are added.
GROUP_KERNEL integer_recompute(Number alpha, Number beta, global ulong* c_data, Target c, Block block,
                               global const ulong* a_data, Source a, global const ulong* b_data, Source b,
                               global const uchar* products, global const uint* doubts, volatile global uint* tally,
                               BATCH_LISTS) {
  local ushort places[STRIP * TILE_ROWS];
  local uint listed;
  const uint2 tile = own_tile(block);
  const int id = get_local_id(0), row = tile.x * TILE_ROWS, column = tile.y * TILE_N + get_group_id(1) * STRIP;
  const uint doubted = doubts[tile_number(block, tile)];
  global const uchar* const verdicts =
      products + (tile_number(block, tile) * PLANES + MAGNITUDES) * TILE_BYTES + get_group_id(1) * STRIP * TILE_M;
  if (id == 0) listed = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int e = id; e < (doubted != 0 ? STRIP * TILE_ROWS : 0); e += GROUP_SIZE) {
    const bool is_done = doubted != HOPELESS && (verdicts[e * PARTS] | verdicts[e * PARTS + PARTS - 1]) == ACCEPTED;
    if (!is_done && is_target(c, row + e % TILE_ROWS, column + e / TILE_ROWS)) places[atomic_inc(&listed)] = e;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint count = listed;
  if (count == 0) return;
  if (id == 0 && atomic_add(tally, count) > UINT_MAX - count) atomic_inc(tally + 1);

  const Product product = {item_of(a_data, a, batch_lists),
                           item_of(b_data, b, batch_lists),
                           item_of_target(c_data, c, batch_lists),
                           a,
                           b,
                           c,
                           alpha,
                           beta};
  if (HOLDS_BLOCKS && doubted == HOPELESS) {
    const int apart = TILE_ROWS / HELD;
    for (int e = id; e < apart * (STRIP / HELD); e += GROUP_SIZE)
      compute_natively(&product, row + e % apart, apart, column + e / apart * HELD, HELD);
  } else {
    for (uint e = id; e < count; e += GROUP_SIZE)
      compute_natively(&product, row + places[e] % TILE_ROWS, 0, column + places[e] / TILE_ROWS, 1);
  }
}
