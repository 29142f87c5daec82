// Stores the HELD_M x HELD_N register tile of a GPU variant's work-item, which is held column by column. The loop
// bounds must be constant before inlining, or the sums would spill from the registers.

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

// A work-item's own halves would fill only a part of each memory sector. So such a tile is put together in local
// memory, with padded columns, and the work-group moves whole columns between there and C.
#define ROOM_PITCH (TILE_M + 8)
#if HALF_FORMAT && !defined(WRITES_PARTIAL_SUMS)
FUNCTION void move_tile(local ushort* room, const Output* c, bool is_loading) {
  const uint id = get_local_id(0);
  if (((size_t)c->first | c->column_stride * 2) % 16 == 0 && c->lowest <= 1 - c->columns && c->highest >= c->rows - 1 &&
      c->rows % 8 == 0) {
    const int row = id * 8 % TILE_M;
#pragma unroll 4
    for (int column = id * 8 / TILE_M; row < c->rows && column < c->columns; column += THREADS * 8 / TILE_M) {
      local uint4* const near = (local uint4*)(room + column * ROOM_PITCH + row);
      global uint4* const far = (global uint4*)output_at(c, row, column);
      if (is_loading) *near = *far;
      if (!is_loading) *far = *near;
    }
    return;
  }
  // Several loads are in flight at once.
  for (uint first = id; first < (uint)(TILE_M * c->columns); first += 16 * THREADS) {
    ushort moved[16];
#pragma unroll
    for (int e = 0; e < 32; e++) {
      const uint index = first + e % 16 * THREADS;
      const int row = index % TILE_M, column = index / TILE_M;
      local ushort* const near = room + column * ROOM_PITCH + row;
      if (!is_output(c, row, column)) continue;
      if (e < 16) moved[e] = is_loading ? *output_at(c, row, column) : *near;
      if (e >= 16 && is_loading) *near = moved[e - 16];
      if (e >= 16 && !is_loading) *output_at(c, row, column) = moved[e - 16];
    }
  }
}

FUNCTION void store_through(local ushort* room, const Output* c, const element* sums, Spread rows, Spread columns) {
  const bool reads_old = c->beta != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (reads_old) move_tile(room, c, true);
  barrier(CLK_LOCAL_MEM_FENCE);
  local ushort* const own = room + columns.first * ROOM_PITCH + rows.first;
  rows.first = columns.first = 0;
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e += 2) {
    local ushort* const to = own + place(columns, e / HELD_M) * ROOM_PITCH + place(rows, e % HELD_M);
    float2 pair = c->alpha * (float2)(sums[e], sums[e + 1]);
    if (reads_old) pair += c->beta * (float2)(widen(to[0]), widen(to[rows.run > 1 ? 1 : rows.gap]));
    if (rows.run > 1) *(local ushort2*)to = (ushort2)(narrow(pair.x), narrow(pair.y));
    if (rows.run == 1) to[0] = narrow(pair.x), to[rows.gap] = narrow(pair.y);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  move_tile(room, c, false);
}
#endif

// Stores a tile in the quickest way that suits it. `room` is `bytes` of local memory that the product has finished
// with.
FUNCTION void store_tile(const Output* c, element* sums, Spread rows, Spread columns, local ushort* room, uint bytes) {
#if HALF_FORMAT && !defined(WRITES_PARTIAL_SUMS)
  if (bytes >= 2 * ROOM_PITCH * TILE_N) return store_through(room, c, sums, rows, columns);
#endif
  if (is_interior(c, 0, 0, TILE_M, TILE_N)) return store_interior_sums(c, sums, rows, columns);
  store_held_sums(c, sums, rows, columns);
}
