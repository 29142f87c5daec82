// One work-group multiplies TILE_ROWS rows of a matrix in any storage by a vector. SLICES work-items share each row.
#define SLICES (GROUP_SIZE / TILE_ROWS)
#define ROW_SUMS_SIZE (TILE_ROWS * (SLICES + 1))
#define IN_FLIGHT (GROUP_SIZE > 1 ? 8 : 1)

// Sums the products in every SLICES-th column of `cols`. `factor` points at the element of x for the first column.
FUNCTION element slice_sum(global const stored* a_data, View a, long i, Span cols, global const stored* factor,
                           View x) {
  long at = position(a, i, cols.begin), step = position(a, i, cols.begin + SLICES) - at;
  element sum = ZERO;
  for (long left = cols.end - cols.begin; left > 0; left -= IN_FLIGHT * SLICES) {
    element elements[IN_FLIGHT], factors[IN_FLIGHT];
    UNROLLED for (int u = 0; u < IN_FLIGHT; ++u) {
      elements[u] = u * SLICES < left ? widen(a_data[at]) : ZERO;
      factors[u] = u * SLICES < left ? widen(*factor) : ZERO;
      at += step;
      step += a.col_curve * (SLICES * SLICES);
      factor += SLICES * x.row_stride;
    }
    UNROLLED for (int u = 0; u < IN_FLIGHT; ++u) {
      sum = multiply_add(conjugate_if(a.conjugate, elements[u]), conjugate_if(x.conjugate, factors[u]), sum);
    }
  }
  return sum;
}

// Writes to `sums` this work-item's share of the sum of a(i, j) x(j, column), over the columns j that are in both
// `inner` and ordinary_cols().
FUNCTION void share_row_sums(local element* sums, global const stored* a_data, View a, Span rows, Span inner,
                             global const stored* x_data, View x, long column) {
  // Adjacent work-items read adjacent addresses, so that the loads coalesce.
  const int id = get_local_id(0);
  const int row = a.along_rows ? id / SLICES : id % TILE_ROWS, slice = a.along_rows ? id % SLICES : id / TILE_ROWS;
  const long i = rows.begin + row;
  element sum = ZERO;
  if (i < rows.end) {
    const Span cols = overlap(inner, ordinary_cols(a, i));
    const long first = cols.begin + ((slice - cols.begin) & (SLICES - 1));
    // A vector that is part of a structured matrix is rare, so it takes the slow loop.
    if (x.structure == GENERAL) {
#if SUMS_IN_RUNS
      element run = ZERO;
      for (long j = first; j < cols.end; j += RUN * SLICES) {
        const Span part = span(j, min(j + RUN * SLICES, cols.end));
        run += slice_sum(a_data, a, i, part, x_data + strided_position(x, j, column), x);
        CARRY(element, sum, run);
      }
#else
      sum = slice_sum(a_data, a, i, span(first, cols.end), x_data + strided_position(x, first, column), x);
#endif
    } else {
      ROLLED for (long j = first; j < cols.end; j += SLICES) {
        sum = multiply_add(stored_element(a_data, a, i, j), element_at(x_data, x, j, column), sum);
      }
    }
  }
  sums[row * (SLICES + 1) + slice] = sum;
}

// Returns to work-item r the whole sum for row rows.begin + r. A barrier must separate this from share_row_sums().
FUNCTION element joined_row_sum(local const element* sums) {
  const int id = get_local_id(0);
  element total = ZERO;
  if (id < TILE_ROWS) {
    for (int s = 0; s < SLICES; ++s) total += sums[id * (SLICES + 1) + s];
  }
  return total;
}
