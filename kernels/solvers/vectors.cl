// These kernels serve every solver: the product behind norms and probes, and the permutation of rows.

// Multiplies a slice of the columns of m by the first column of x, and their magnitudes by the second. The grid's
// second dimension counts the slices, and each has two columns of `sums`.
KERNEL void multiply_with_magnitudes(global const element* m, View view, global const element* x, View x_view,
                                     global element* sums, View sums_view, int width, int squares) {
  const long i = get_global_id(0), slice = get_group_id(1);
  if (i >= view.rows) return;
  Span cols = span(slice * width, min((slice + 1) * width, view.cols));
  if (!is_mirrored(view)) cols = overlap(cols, span(i - view.below, i + view.above + 1));
  element value = ZERO;
  real size = 0;
  for (long j = cols.begin; j < cols.end; ++j) {
    const element factor = element_at(m, view, i, j), weighted = factor * real_part(AT(x, x_view, j, 1));
    value = multiply_add(factor, AT(x, x_view, j, 0), value);
    size += squares ? square(weighted) : magnitude(weighted);
  }
  AT(sums, sums_view, i, 2 * slice) = value;
  AT(sums, sums_view, i, 2 * slice + 1) = from_real(size);
}

// Adds the other slices' sums to the first's. Each slice has `length` elements.
KERNEL void add_slices(global element* sums, long length, int slices) {
  const long i = get_global_id(0);
  if (i >= length) return;
  element sum = ZERO;
  for (int slice = 0; slice < slices; ++slice) sum += sums[i + slice * length];
  sums[i] = sum;
}

// Sets row i of `to` to row rows[i] of `from`. Neighbouring work-items write neighbouring elements.
KERNEL void gather_rows(global const element* from, View from_view, global const long* rows, global element* to,
                        View view, int share) {
  const int length = view.along_rows ? view.cols : view.rows, lines = view.along_rows ? view.rows : view.cols;
  for (int line = get_group_id(1); line < lines; line += get_num_groups(1)) {
    FOR_OWN_ROWS(place, share, length) {
      const int i = view.along_rows ? line : place, j = view.along_rows ? place : line;
      AT(to, view, i, j) = AT(from, from_view, within(rows[i], from_view.rows), j);
    }
  }
}
