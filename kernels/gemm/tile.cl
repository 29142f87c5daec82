// The GEMM variants share these definitions. A variant defines `Workspace`, which is its local memory, and
// multiply_tile(), which computes one Tile with one work-group. entry.cl cuts the problem into tiles.
//
// A GPU variant may be built for one layout. A_ALONG_DEPTH and B_ALONG_DEPTH say that an operand is contiguous along k.
// ALIGNED says that each line (a contiguous row or column) of both starts and ends on a multiple of the copy width.
// MIRRORED_A or MIRRORED_B says that an operand is symmetric or Hermitian, which mirror.cl then reads.
#ifndef MIRRORED_A
#define MIRRORED_A 0
#endif
#ifndef MIRRORED_B
#define MIRRORED_B 0
#endif

#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < (count); ++index)
// The widest load or copy takes this many elements.
#define PIECE (16 / (int)sizeof(stored))

typedef struct {
  int outer, depth;  // The tile's part of the operand starts here.
  int side;          // This is 1 if the stored triangle has outer >= depth, and otherwise -1.
  int is_hermitian;
} Mirror;

// Describes the rows of A, or the columns of B, that a tile needs. "Outer" is m for A and n for B; "depth" is k.
typedef struct {
  global const stored* first;
  long outer_stride;
  long depth_stride;
  int extent;  // This is the size along the outer dimension.
  int conjugated;
  int is_mirrored;  // If so, `first` is the start of the whole matrix.
  Mirror mirror;
} Operand;

// Describes a block of C, and which of its elements may be accessed.
typedef struct {
  global written* first;
  long column_stride;
  int rows;
  int columns;
  int lowest;  // An element lies in C's triangle if lowest <= row - column <= highest.
  int highest;
  int real_diagonal;  // On the diagonal of a Hermitian C, row - column has this value.
  element alpha;
  element beta;
} Output;

typedef struct {
  Operand a;
  Operand b;
  Output c;
  long depth;
} Tile;

FUNCTION int at_most(long value, int limit) { return (int)min(value, (long)limit); }

FUNCTION element real_if(bool wanted, element x) { return wanted ? from_real(real_part(x)) : x; }

FUNCTION bool is_output(const Output* c, int row, int column) {
  return (row < c->rows) & (column < c->columns) & (row - column >= c->lowest) & (row - column <= c->highest);
}

// Returns whether a whole block lies in the output and off its diagonal, so that no element needs a bounds check.
FUNCTION bool is_interior(const Output* c, int row, int column, int rows, int columns) {
  return row + rows <= c->rows && column + columns <= c->columns && row - (column + columns - 1) > c->lowest &&
         row + rows - 1 - column < c->highest;
}

FUNCTION global written* output_at(const Output* c, int row, int column) {
  return c->first + column * c->column_stride + row;
}

// Loading and storing are separate, so that a kernel can issue many loads before it waits for the first.
FUNCTION element load_old(const Output* c, int row, int column) {
  const bool needed = (int)is_output(c, row, column) & (int)!is_zero(c->beta);
  return needed ? widen_output(*output_at(c, row, column)) : from_real(0);
}

FUNCTION void store_sum(const Output* c, int row, int column, element sum, element old) {
  const bool on_diagonal = row - column == c->real_diagonal;
  const element result = scale(c->alpha, sum) + scale(c->beta, real_if(on_diagonal, old));
  if (is_output(c, row, column)) *output_at(c, row, column) = narrow_output(real_if(on_diagonal, result));
}

// Describes the rows, or columns, that a work-item holds: from `first` on, in runs of `run` that start `gap` apart.
typedef struct {
  int first;
  int run;
  int gap;
} Spread;

FUNCTION int place(Spread spread, int i) { return spread.first + i / spread.run * spread.gap + i % spread.run; }

// Tiles are taken in bands of `band` rows, column by column, so that those in flight share operands in the cache.
// For a triangle, columns are taken from both ends alternately, so that any run of tiles has its share of the work.
FUNCTION uint2 tile_position(uint index, uint tiles_m, uint tiles_n, uint band, bool triangle) {
  const uint first_row = index / (band * tiles_n) * band;
  const uint rows = min(band, tiles_m - first_row);
  const uint in_band = index - first_row * tiles_n;
  const uint column = in_band / rows;
  const uint folded = column % 2 ? tiles_n - 1 - column / 2 : column / 2;
  return (uint2)(first_row + in_band % rows, triangle ? folded : column);
}

// A vendor's file may redefine these.
#define KERNEL_ATTRIBUTES
#define narrow_pair(pair) (ushort2)(narrow((pair).x), narrow((pair).y))

// These are in held_sums.cl, which follows a GPU variant because it needs that variant's HELD_M and HELD_N.
FUNCTION void store_held_sums(const Output* c, const element* sums, Spread rows, Spread columns);
FUNCTION void store_tile(const Output* c, element* sums, Spread rows, Spread columns, local ushort* room, uint bytes);
