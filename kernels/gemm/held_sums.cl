// Stores the HELD_M x HELD_N sums that a work-item of a GPU variant holds by columns. The loops need bounds that are
// constant before inlining, or the sums would leave the registers.

FUNCTION int place(Spread spread, int i) { return spread.first + i / spread.run * spread.gap + i % spread.run; }

// All loads come before any store, or each load would wait for the one before it.
FUNCTION void store_held_sums(const Output* c, element* sums, Spread rows, Spread columns, bool interior) {
  if (!is_zero(c->alpha - from_real(1))) {
#pragma unroll
    for (int e = 0; e < HELD_M * HELD_N; e++) sums[e] = scale(c->alpha, sums[e]);
  }
  if (!is_zero(c->beta)) {
#pragma unroll
    for (int e = 0; e < HELD_M * HELD_N; e++) {
      const int row = place(rows, e % HELD_M);
      const int column = place(columns, e / HELD_M);
      const element old = interior || is_output(c, row, column) ? *output_at(c, row, column) : from_real(0);
      sums[e] += scale(c->beta, real_if(!interior && row - column == c->real_diagonal, old));
    }
  }
#pragma unroll
  for (int e = 0; e < HELD_M * HELD_N; e++) {
    const int row = place(rows, e % HELD_M);
    const int column = place(columns, e / HELD_M);
    const element result = real_if(!interior && row - column == c->real_diagonal, sums[e]);
    if (interior || is_output(c, row, column)) *output_at(c, row, column) = result;
  }
}
