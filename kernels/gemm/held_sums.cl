// Stores the HELD_M x HELD_N register tile of a GPU variant's work-item, which is held column by column. The loop
// bounds must be constant before inlining, or the sums would spill from the registers.

FUNCTION int place(Spread spread, int i) { return spread.first + i / spread.run * spread.gap + i % spread.run; }

// Stores the sums of any tile, one column at a time, because more would keep a predicate and an address per sum in
// registers. The copy lets the loop stay rolled, if UNROLL_STORES asks for that, without spilling `sums`.
FUNCTION void store_held_sums(const Output* c, const element* sums, Spread rows, Spread columns) {
  element copy[HELD_M * HELD_N];
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e++) copy[e] = sums[e];
#pragma unroll UNROLL_STORES
  for (int j = 0; j < HELD_N; j++) {
    const int column = place(columns, j);
    element old[HELD_M];
#pragma unroll
    for (int i = 0; i < HELD_M; i++) old[i] = load_old(c, place(rows, i), column);
#pragma unroll
    for (int i = 0; i < HELD_M; i++) store_sum(c, place(rows, i), column, copy[j * HELD_M + i], old[i]);
  }
}

// Stores the sums of a tile for which is_interior() holds. It has no bounds checks and issues all loads before the
// stores, which matters when k is small.
FUNCTION void store_interior_sums(const Output* c, element* sums, Spread rows, Spread columns) {
  global written* first = output_at(c, rows.first, columns.first);
  rows.first = columns.first = 0;
#define HELD_AT(e) first[place(columns, (e) / HELD_M) * c->column_stride + place(rows, (e) % HELD_M)]
  if (!is_zero(c->alpha - from_real(1))) {
#pragma unroll
    for (int e = 0; e < HELD_M * HELD_N; e++) sums[e] = scale(c->alpha, sums[e]);
  }
  if (!is_zero(c->beta)) {
#pragma unroll
    for (int e = 0; e < HELD_M * HELD_N; e++) sums[e] += scale(c->beta, widen_output(HELD_AT(e)));
  }
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e++) HELD_AT(e) = narrow_output(sums[e]);
}

// A work-item's own halves would fill only a part of each memory sector. So an interior tile is put together in local
// memory, with padded columns, and leaves it in pieces of 16 bytes.
#define ROOM_PITCH (TILE_M + 8)
#if HALF_FORMAT && !defined(WRITES_PARTIAL_SUMS)
FUNCTION void store_through(local ushort* room, const Output* c, const element* sums, Spread rows, Spread columns) {
  barrier(CLK_LOCAL_MEM_FENCE);
  local ushort* const own = room + columns.first * ROOM_PITCH + rows.first;
  rows.first = columns.first = 0;
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e += 2) {
    local ushort* const to = own + place(columns, e / HELD_M) * ROOM_PITCH + place(rows, e % HELD_M);
    const ushort2 pair = (ushort2)(narrow(c->alpha * sums[e]), narrow(c->alpha * sums[e + 1]));
    if (rows.run > 1) *(local ushort2*)to = pair;
    if (rows.run == 1) to[0] = pair.x, to[rows.gap] = pair.y;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint row = (uint)get_local_id(0) * 8 % TILE_M;
#pragma unroll 4
  for (uint column = (uint)get_local_id(0) * 8 / TILE_M; column < TILE_N; column += THREADS * 8 / TILE_M)
    *(global uint4*)output_at(c, row, column) = *(local const uint4*)(room + column * ROOM_PITCH + row);
}
#endif

// Stores a tile in the quickest way that suits it. `room` is `bytes` of local memory that the product has finished
// with.
FUNCTION void store_tile(const Output* c, element* sums, Spread rows, Spread columns, local ushort* room, uint bytes) {
  if (!is_interior(c, 0, 0, TILE_M, TILE_N)) return store_held_sums(c, sums, rows, columns);
#if HALF_FORMAT && !defined(WRITES_PARTIAL_SUMS)
  const bool is_aligned = ((size_t)c->first | c->column_stride * 2) % 16 == 0;
  if (bytes >= 2 * ROOM_PITCH * TILE_N && is_aligned && c->beta == 0)
    return store_through(room, c, sums, rows, columns);
#endif
  store_interior_sums(c, sums, rows, columns);
}
