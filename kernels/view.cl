// Kernels access matrix elements through a View. Storage and structure are run-time data, so one kernel serves them
// all. The build defines GROUP_SIZE. Work-groups are one-dimensional, and the grid's third dimension indexes the batch.
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
#define ZERO from_real((real)0)
#define ONE from_real((real)1)

// Arrays stay in a GPU's registers only if their loops are unrolled. On a CPU, a work-group has one work-item; there
// the compiler is best left to choose, and it builds better code in less time without barriers.
#if GROUP_SIZE > 1
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define SYNCHRONIZE(fences) barrier(fences)
#else
#define UNROLLED
#define ROLLED
#define SYNCHRONIZE(fences) ((void)0)
#endif
#define EACH(index, count) UNROLLED for (int index = 0; index < (count); ++index)

enum { GENERAL, SYMMETRIC, HERMITIAN, TRIANGULAR };

// The host fills this in as KernelView, in families/common/kernel_view.hpp.
typedef struct {
  long offset, row_stride, col_stride, batch_stride, batch_list;
  long rows, cols;
  long below, above;         // Element (i, j) is stored if -above <= i - j <= below.
  int row_curve, col_curve;  // In packed storage, this is 1 if successive rows (columns) grow and -1 if they shrink.
  int structure, conjugate, unit_diagonal;
  int along_rows;  // This is set if the matrix is row-major.
} View;

// A Span covers the indices from `begin` up to, but not including, `end`.
typedef struct {
  long begin, end;
} Span;

FUNCTION Span span(long begin, long end) {
  const Span result = {begin, end};
  return result;
}

FUNCTION Span overlap(Span x, Span y) { return span(max(x.begin, y.begin), min(x.end, y.end)); }
FUNCTION bool contains(Span indices, long i) { return indices.begin <= i && i < indices.end; }

// Returns the view of the matrix in the batch that this work-group handles.
#define batch_item(view) own_item(view, batch_lists)
FUNCTION View own_item(View view, BATCH_LISTS) {
  view.offset += place_in_batch(batch_lists, view.batch_list, get_group_id(2)) * view.batch_stride;
  return view;
}

FUNCTION bool is_mirrored(View view) { return view.structure == SYMMETRIC || view.structure == HERMITIAN; }
FUNCTION bool is_stored(View view, long i, long j) { return i - j <= view.below && j - i <= view.above; }

FUNCTION bool is_dense(View view) {
  return view.structure == GENERAL && view.below >= view.rows - 1 && view.above >= view.cols - 1;
}

// Returns whether every element of a rectangle is stored, and none lies on the diagonal of a structured matrix.
FUNCTION bool is_plain(View view, Span rows, Span cols) {
  return rows.end <= view.rows && cols.end <= view.cols && is_stored(view, rows.end - 1, cols.begin) &&
         is_stored(view, rows.begin, cols.end - 1) &&
         (view.structure == GENERAL || rows.begin >= cols.end || cols.begin >= rows.end);
}

FUNCTION Span stored_rows(View view, long j) {
  return overlap(span(0, view.rows), span(j - view.above, j + view.below + 1));
}

// Returns the rows of column j that are not zero by structure. The implicit zeros must never enter a product.
FUNCTION Span nonzero_rows(View view, long j) {
  if (is_mirrored(view)) view.below = view.above = max(view.below, view.above);
  return stored_rows(view, j);
}

// Returns the stored columns of row i, without the diagonal if the matrix is structured.
FUNCTION Span ordinary_cols(View view, long i) {
  const Span cols = overlap(span(0, view.cols), span(i - view.below, i + view.above + 1));
  if (view.structure == GENERAL) return cols;
  return view.above > 0 ? span(i + 1, cols.end) : span(cols.begin, i);
}

// Returns a view of a symmetric or Hermitian matrix in which the other triangle appears to be the stored one.
FUNCTION View mirror_image(View view) {
  View image = view;
  image.row_stride = view.col_stride;
  image.col_stride = view.row_stride;
  image.below = view.above;
  image.above = view.below;
  image.row_curve = view.col_curve;
  image.col_curve = view.row_curve;
  image.conjugate = view.conjugate != (view.structure == HERMITIAN);
  image.along_rows = !view.along_rows;
  return image;
}

// Returns the index of element (i, j) in storage that is not packed.
FUNCTION long strided_position(View view, long i, long j) {
  return view.offset + i * view.row_stride + j * view.col_stride;
}

FUNCTION long position(View view, long i, long j) {
  const long line = view.row_curve != 0 ? i : j;
  return strided_position(view, i, j) + (view.row_curve + view.col_curve) * ((line * (line + 1)) >> 1);
}

FUNCTION element strided_element(global const stored* data, View view, long i, long j) {
  return conjugate_if(view.conjugate, widen(data[strided_position(view, i, j)]));
}

FUNCTION element stored_element(global const stored* data, View view, long i, long j) {
  return conjugate_if(view.conjugate, widen(data[position(view, i, j)]));
}

FUNCTION element real_if(bool wanted, element x) { return wanted ? from_real(real_part(x)) : x; }

FUNCTION element diagonal_element(global const stored* data, View view, long i) {
  return view.unit_diagonal ? ONE : real_if(view.structure == HERMITIAN, stored_element(data, view, i, i));
}

// Returns the value of element (i, j), whether it is stored or implied by the structure. It reads nothing unless it is
// wanted. There is one load and no branch, so that the loads of an unrolled loop are in flight together.
FUNCTION element element_if(bool wanted, global const stored* data, View view, long i, long j) {
  const bool is_image = is_mirrored(view) && !is_stored(view, i, j), is_hermitian = view.structure == HERMITIAN;
  const long row = is_image ? j : i, col = is_image ? i : j;
  const bool is_unit = i == j && view.unit_diagonal, is_read = wanted && !is_unit && is_stored(view, row, col);
  const element value = is_read ? widen(data[position(view, row, col)]) : is_unit ? ONE : ZERO;
  const bool conjugates = is_read && (view.conjugate != 0) != (is_image && is_hermitian);
  return real_if(is_hermitian && i == j, conjugate_if(conjugates, value));
}

FUNCTION element element_at(global const stored* data, View view, long i, long j) {
  return element_if(true, data, view, i, j);
}

// Reads a stored element of an output.
FUNCTION element output_element(global const written* data, View view, long i, long j) {
  return real_if(i == j && view.structure == HERMITIAN, widen_output(data[position(view, i, j)]));
}

FUNCTION void set_element(global written* data, View view, long i, long j, element value) {
  data[position(view, i, j)] = narrow_output(real_if(i == j && view.structure == HERMITIAN, value));
}

// Sets element (i, j) to value + beta times its old value. If beta is zero, the old value is not read.
FUNCTION void update_element(global written* data, View view, long i, long j, element value, element beta) {
  if (!is_zero(beta)) value += scale(beta, output_element(data, view, i, j));
  set_element(data, view, i, j, value);
}

// In a small work-group, as on a CPU, one work-item adds so many terms that a float sum would lose the later ones. It
// therefore sums a run of terms at a time, and CARRY adds each run to a total. The rounding error of that addition
// starts the next run, as in Kahan summation.
#define SUMS_IN_RUNS (REAL_BITS == 32 && GROUP_SIZE < 32)
#define RUN 256
#define CARRY(Type, total, run)                                      \
  do {                                                               \
    const Type carried = (total) + (run);                            \
    run = isfinite(carried) ? (run) - (carried - (total)) : (Type)0; \
    total = carried;                                                 \
  } while (false)
