// Stores the HELD_M x HELD_N sums that a work-item of a GPU variant holds by columns. The loops need bounds that are
// constant before inlining, or the sums would leave the registers.

FUNCTION int place(Spread spread, int i) { return spread.first + i / spread.run * spread.gap + i % spread.run; }

// For any tile. It takes a column at a time, as more would keep a test and an address for every sum in registers.
// The copy lets the loop stay rolled, where UNROLL_STORES asks for that, without moving `sums` out of the registers.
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

// For a tile that is_interior(): no tests, and all loads ahead of the stores. That matters when k is small.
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
