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
