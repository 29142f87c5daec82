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
// A column starts this many elements after a multiple of 16 bytes, in the room as in C.
FUNCTION uint lead_of(const Output* c, int column) {
  return ((uint)(size_t)c->first / 2 + column * (uint)c->column_stride) % 8;
}

FUNCTION bool has_aligned_columns(const Output* c) { return (lead_of(c, 0) | lead_of(c, 1)) == 0; }

FUNCTION local ushort* in_room(local ushort* room, const Output* c, int row, int column) {
  return room + column * ROOM_PITCH + lead_of(c, column) + row;
}

FUNCTION int first_aligned_row(const Output* c, int column) { return -lead_of(c, column) % 8; }

// Moves the aligned runs of 8 elements that lie wholly in the tile.
FUNCTION void move_runs(local ushort* room, const Output* c, bool is_loading) {
  const uint id = get_local_id(0), apart = THREADS * 8 / TILE_M;
  for (int first = id * 8 / TILE_M; first < c->columns; first += 4 * apart) {
    uint4 moved[4];
#pragma unroll
    for (int e = 0; e < 8; e++) {
      const int column = first + e % 4 * apart, row = first_aligned_row(c, column) + id * 8 % TILE_M;
      if (row + 8 > c->rows || column >= c->columns) continue;
      local uint4* const near = (local uint4*)in_room(room, c, row, column);
      global uint4* const far = (global uint4*)output_at(c, row, column);
      if (e < 4) moved[e] = is_loading ? *far : *near;
      if (e >= 4 && is_loading) *near = moved[e - 4];
      if (e >= 4 && !is_loading) *far = moved[e - 4];
    }
  }
}

// Moves all elements, or only those before and after the runs. Several loads are in flight at once.
FUNCTION void move_elements(local ushort* room, const Output* c, bool is_loading, bool only_ends) {
  const uint shift = !only_ends ? 31 - clz(TILE_M) : c->rows % 8 == 0 ? 3 : 4, slots = 1 << shift;
  for (uint first = get_local_id(0); first < slots * c->columns; first += 4 * THREADS) {
    ushort moved[4];
#pragma unroll
    for (int e = 0; e < 8; e++) {
      const uint index = first + e % 4 * THREADS;
      const int slot = index & (slots - 1), column = index >> shift, head = first_aligned_row(c, column);
      const int tail = head + (max(c->rows - head, 0) & ~7);
      const int row = !only_ends || slot < head ? slot : tail + slot - head;
      if (!is_output(c, row, column)) continue;
      local ushort* const near = in_room(room, c, row, column);
      if (e < 4) moved[e] = is_loading ? *output_at(c, row, column) : *near;
      if (e >= 4 && is_loading) *near = moved[e - 4];
      if (e >= 4 && !is_loading) *output_at(c, row, column) = moved[e - 4];
    }
  }
}

FUNCTION void move_tile(local ushort* room, const Output* c, bool is_loading) {
  const bool is_rectangle = c->lowest <= 1 - c->columns && c->highest >= c->rows - 1;
  if (is_rectangle) move_runs(room, c, is_loading);
  if (!is_rectangle) move_elements(room, c, is_loading, false);
  if (is_rectangle && (!has_aligned_columns(c) || c->rows % 8 != 0)) move_elements(room, c, is_loading, true);
}

FUNCTION void store_through(local ushort* room, const Output* c, const element* sums, Spread rows, Spread columns) {
  const bool reads_old = c->beta != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (reads_old) move_tile(room, c, true);
  barrier(CLK_LOCAL_MEM_FENCE);
  const int next = rows.run > 1 ? 1 : rows.gap, first_row = rows.first, first_column = columns.first;
  rows.first = columns.first = 0;
#define EACH_PAIR(e) _Pragma("unroll") for (int e = 0; e < HELD_M * HELD_N; e += 2)
#define PAIR_AT(e) (in_room(room, c, first_row, first_column + place(columns, e / HELD_M)) + place(rows, e % HELD_M))
  ushort2 results[HELD_M * HELD_N / 2];
  EACH_PAIR(e) {
    float2 pair = c->alpha * (float2)(sums[e], sums[e + 1]);
    if (reads_old) pair += c->beta * (float2)(widen(PAIR_AT(e)[0]), widen(PAIR_AT(e)[next]));
    results[e / 2] = (ushort2)(narrow(pair.x), narrow(pair.y));
  }
  if (next == 1 && has_aligned_columns(c)) {
    EACH_PAIR(e) * (local ushort2*)PAIR_AT(e) = results[e / 2];
  } else {
    EACH_PAIR(e) PAIR_AT(e)[0] = results[e / 2].x, PAIR_AT(e)[next] = results[e / 2].y;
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
