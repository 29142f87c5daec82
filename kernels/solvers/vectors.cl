// These kernels serve every solver: the product behind norms and probes, and the permutation of rows.

typedef struct {
  element value;
  real size;
} Sums;

// `x` points at the element's factor, and the weight of its magnitude lies `apart` from that.
FUNCTION void add_term(Sums* sums, element term, global const element* x, long apart, int squares) {
  const element weighted = term * real_part(x[apart]);
  sums->value = multiply_add(term, *x, sums->value);
  sums->size += squares ? square(weighted) : magnitude(weighted);
}

// Adds the stored elements of row i that are off the diagonal of a structured matrix. It loads several at once.
#define AT_ONCE 8
FUNCTION void add_row(Sums* sums, global const element* m, View view, long i, Span slice, global const element* x,
                      long apart, int squares) {
  const Span cols = overlap(slice, ordinary_cols(view, i));
  for (long first = cols.begin; first < cols.end; first += AT_ONCE) {
    const int count = min((long)AT_ONCE, cols.end - first);
    global const element* const run = &AT(m, view, i, first);
    element terms[AT_ONCE];
    EACH(k, AT_ONCE) terms[k] = k < count ? run[k * view.col_stride] : ZERO;
    EACH(k, AT_ONCE)
    if (k < count) add_term(sums, conjugate_if(view.conjugate, terms[k]), x + first + k, apart, squares);
  }
}

// Multiplies a slice of the columns of m by the first half of x, and their magnitudes by the second. The grid's second
// dimension counts the slices, and each has two columns of `all_sums`.
KERNEL void multiply_with_magnitudes(global const element* m, View view, global const element* x,
                                     global element* all_sums, int width, int squares) {
  const long i = get_global_id(0), slice = get_group_id(1);
  if (i >= view.rows) return;
  const Span cols = span(slice * width, (slice + 1) * width);
  Sums sums = {ZERO, 0};
  add_row(&sums, m, view, i, cols, x, view.cols, squares);
  if (is_mirrored(view)) add_row(&sums, m, mirror_image(view), i, cols, x, view.cols, squares);
  if (view.structure != GENERAL && contains(cols, i))
    add_term(&sums, diagonal_element(m, view, i), x + i, view.cols, squares);
  all_sums[i + 2 * slice * view.rows] = sums.value;
  all_sums[i + (2 * slice + 1) * view.rows] = from_real(sums.size);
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
