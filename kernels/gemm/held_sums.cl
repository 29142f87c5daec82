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

// Stores the sums of a tile that the diagonal does not cross. It issues all loads before the stores, which matters when
// k is small.
FUNCTION void store_plain_sums(const Output* c, element* sums, Spread rows, Spread columns, bool is_whole) {
  global written* first = output_at(c, rows.first, columns.first);
  const int rows_left = c->rows - rows.first, columns_left = c->columns - columns.first;
  rows.first = columns.first = 0;
#define HELD_AT(e) first[place(columns, (e) / HELD_M) * c->column_stride + place(rows, (e) % HELD_M)]
#define IS_HELD(e) \
  (((int)(place(rows, (e) % HELD_M) < rows_left) & (int)(place(columns, (e) / HELD_M) < columns_left)) | is_whole)
  if (!is_zero(c->alpha - from_real(1))) EACH(e, HELD_M * HELD_N) sums[e] = scale(c->alpha, sums[e]);
  if (!is_zero(c->beta)) {
    written old[HELD_M * HELD_N];
    EACH(e, HELD_M * HELD_N) old[e] = IS_HELD(e) ? HELD_AT(e) : (written)0;
    EACH(e, HELD_M * HELD_N) sums[e] += scale(c->beta, widen_output(old[e]));
  }
  EACH(e, HELD_M * HELD_N) if (IS_HELD(e)) HELD_AT(e) = narrow_output(sums[e]);
}

#ifdef WRITES_PARTIAL_SUMS
// Their scratch memory has aligned and padded columns, which can take pairs of rows. What lies beyond a triangle is
// ignored.
FUNCTION void store_partial_sums(const Output* c, const element* sums, Spread rows, Spread columns) {
  EACH(j, HELD_N) if (place(columns, j) < c->columns) {
    global float* const column = output_at(c, rows.first, place(columns, j));
    EACH(i, HELD_M) if (place(rows, i) < c->rows) {
      global float* const to = column + (place(rows, i) - rows.first);
      if (rows.run % 2) *to = sums[j * HELD_M + i];
      if (rows.run % 2 + i % 2 == 0)
        *(global float2*)to = (float2)(sums[j * HELD_M + i], sums[j * HELD_M + (i | 1) % HELD_M]);
    }
  }
}
#endif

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
  const uint shift = !only_ends ? 32 - clz(TILE_M - 1) : c->rows % 8 == 0 ? 3 : 4, slots = 1 << shift;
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

// Moves a tile that consists of such runs alone. That needs less arithmetic, which matters when k is short.
FUNCTION void move_aligned(local ushort* room, const Output* c, bool is_loading) {
  const uint id = get_local_id(0);
  const int row = id * 8 % TILE_M;
#pragma unroll 4
  for (int column = id * 8 / TILE_M; row < c->rows && column < c->columns; column += THREADS * 8 / TILE_M) {
    local uint4* const near = (local uint4*)(room + column * ROOM_PITCH + row);
    global uint4* const far = (global uint4*)output_at(c, row, column);
    if (is_loading) *near = *far;
    if (!is_loading) *far = *near;
  }
}

#if COPIES_ASYNC
// Loads every piece that holds a part of the tile, all at once. What lies before a column is on the same page of
// memory.
FUNCTION void load_pieces(local ushort* room, const Output* c) {
  const uint pieces = ROOM_PITCH / 8;
  for (uint piece = get_local_id(0); piece < pieces * c->columns; piece += THREADS) {
    const int column = piece / pieces, row = piece % pieces * 8 - lead_of(c, column);
    if (row < c->rows) start_partial_copy(room + 8 * piece, output_at(c, row, column), 2 * min(c->rows - row, 8));
  }
  close_copy_group();
  wait_for_copy_groups(0);
}
#endif

FUNCTION void move_tile(local ushort* room, const Output* c, bool is_loading) {
  if (c->lowest > 1 - c->columns || c->highest < c->rows - 1) return move_elements(room, c, is_loading, false);
#if COPIES_ASYNC
  if (is_loading) return load_pieces(room, c);
#endif
  if (has_aligned_columns(c) && c->rows % 8 == 0) return move_aligned(room, c, is_loading);
  move_runs(room, c, is_loading);
  move_elements(room, c, is_loading, true);
}

// Where every column starts on a multiple of 4 bytes, two rows take one load or store.
FUNCTION void update_room(local ushort* room, const Output* c, const element* sums, Spread rows, Spread columns,
                          bool is_even) {
  const bool reads_old = c->beta != 0;
  local ushort* const own = room + columns.first * ROOM_PITCH + rows.first;
  const int first_column = columns.first, next = rows.run > 1 ? 1 : rows.gap;
  rows.first = columns.first = 0;
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e += 2) {
    const int column = place(columns, e / HELD_M), lead = lead_of(c, first_column + column % 8);
    local ushort* const to = own + lead + column * ROOM_PITCH + place(rows, e % HELD_M);
    float2 pair = c->alpha * (float2)(sums[e], sums[e + 1]);
    const bool is_paired = is_even && next == 1;
    if (reads_old) {
      const ushort2 old = is_paired ? *(local ushort2*)to : (ushort2)(to[0], to[next]);
      pair += c->beta * (float2)(widen(old.x), widen(old.y));
    }
    const ushort2 rounded = narrow_pair(pair);
    if (is_paired) *(local ushort2*)to = rounded;
    if (!is_paired) to[0] = rounded.x, to[next] = rounded.y;
  }
}

FUNCTION void store_through(local ushort* room, const Output* c, const element* sums, Spread rows, Spread columns) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if (c->beta != 0) move_tile(room, c, true);
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((lead_of(c, 0) | lead_of(c, 1)) % 2 == 0) {
    update_room(room, c, sums, rows, columns, true);
  } else {
    update_room(room, c, sums, rows, columns, false);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  move_tile(room, c, false);
}
#endif

// Stores a tile in the quickest way that suits it. `room` is `bytes` of local memory that the product has finished
// with.
FUNCTION void store_tile(const Output* c, element* sums, Spread rows, Spread columns, local ushort* room, uint bytes) {
#ifdef WRITES_PARTIAL_SUMS
  store_partial_sums(c, sums, rows, columns);
#else
#if HALF_FORMAT
  if (bytes >= 2 * ROOM_PITCH * TILE_N) return store_through(room, c, sums, rows, columns);
#endif
  if (is_interior(c, 0, 0, TILE_M, TILE_N)) return store_plain_sums(c, sums, rows, columns, true);
  // A large register tile has no room for the bounds checks.
  if (sizeof(element) * HELD_M * HELD_N <= 256) {
    if (is_interior(c, 0, 0, c->rows, c->columns)) return store_plain_sums(c, sums, rows, columns, false);
  }
  store_held_sums(c, sums, rows, columns);
#endif
}
