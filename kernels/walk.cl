// A Walk takes a work-group over a rectangle of a matrix that is not packed, in memory order. Each work-item visits one
// element per pass. The rectangle's sides are powers of two, so an element's coordinates are the sum of a part that
// depends on the work-item and a part that depends on the pass.
typedef struct {
  uint rows, cols;
  bool along_rows;
  long row_stride, col_stride;
  int2 own;
  long own_position;
} Walk;

FUNCTION int2 nth_place(Walk walk, uint index) {
  return walk.along_rows ? (int2)(index / walk.cols, index % walk.cols) : (int2)(index % walk.rows, index / walk.rows);
}

// The rectangle starts at element (i, j).
FUNCTION Walk walk_over(View view, long i, long j, uint rows, uint cols) {
  Walk walk = {rows, cols, view.along_rows, view.row_stride, view.col_stride, (int2)(0), 0};
  walk.own = nth_place(walk, (uint)get_local_id(0));
  walk.own_position = strided_position(view, i + walk.own.x, j + walk.own.y);
  return walk;
}

// Returns the row (x) and column (y), within the rectangle, that this work-item visits in the given pass.
FUNCTION int2 place_in(Walk walk, int pass) { return walk.own + nth_place(walk, pass * GROUP_SIZE); }

FUNCTION long position_in(Walk walk, int pass) {
  const int2 step = nth_place(walk, pass * GROUP_SIZE);
  return walk.own_position + (step.x * walk.row_stride + step.y * walk.col_stride);
}
