// Computes the leaves of trsolve (with SOLVES) and trmul. It applies a diagonal triangle of a, of at most LEAF rows, to
// COLUMNS columns of c. Those columns stay in local memory, and the triangle is staged there PANEL columns at a time.
// Each work-item accumulates a register tile of PANEL rows and COLUMNS_PER_ITEM columns.
// An upper triangle is walked backward, which makes it a lower one. Padding then comes last, and affects no real row.
#define PANEL ROWS_PER_ITEM
#define PANEL_PITCH (LEAF + 4)
#define COLUMN_ITEMS (GROUP_SIZE / (LEAF / PANEL))
#define COLUMNS (COLUMN_ITEMS * COLUMNS_PER_ITEM)
#define PANEL_PASSES ((LEAF * PANEL + GROUP_SIZE - 1) / GROUP_SIZE)
#define TILE_PASSES (PANEL * COLUMNS_PER_ITEM)

// Sums is a work-item's register tile. `in_tile` gives the offset of its element (r, s) in the tile in local memory,
// relative to its first element.
typedef struct {
  element at[PANEL][COLUMNS_PER_ITEM];
} Sums;

FUNCTION int in_tile(int r, int s) { return r * (COLUMNS + 1) + s * COLUMN_ITEMS; }

FUNCTION void store_sums(local element* part, const Sums* sums) {
  EACH(r, PANEL) EACH(s, COLUMNS_PER_ITEM) part[in_tile(r, s)] = sums->at[r][s];
}

// Adds the product of a column of the panel and a row of c to the sums, from row `first` on.
FUNCTION void add_column(Sums* sums, int first, local const element* column, const element* factors) {
  UNROLLED for (int r = first; r < PANEL; ++r) {
    EACH(s, COLUMNS_PER_ITEM) sums->at[r][s] = multiply_add(column[r], factors[s], sums->at[r][s]);
  }
}

// Adds the product of a square of the panel and the rows of c in `part`. A diagonal square counts as lower triangular.
FUNCTION void add_square(Sums* sums, bool on_diagonal, local const element* square, local const element* part) {
  EACH(k, PANEL) {
    element factors[COLUMNS_PER_ITEM];
    EACH(s, COLUMNS_PER_ITEM) factors[s] = part[in_tile(k, s)];
    if (on_diagonal) EACH(s, COLUMNS_PER_ITEM) sums->at[k][s] += scale(square[k * PANEL_PITCH + k], factors[s]);
    add_column(sums, on_diagonal ? k + 1 : 0, square + k * PANEL_PITCH, factors);
  }
}

// Solves for the unknowns by forward substitution, in place of the sums. Returns whether they are all finite. Testing
// the last row is enough, because an infinity or NaN propagates to it.
FUNCTION bool substitute(Sums* sums, local const element* negated_square, local const Divisor* divisors) {
  element unknowns[COLUMNS_PER_ITEM];
  EACH(k, PANEL) {
    EACH(s, COLUMNS_PER_ITEM) unknowns[s] = sums->at[k][s] = divide_quickly(sums->at[k][s], divisors[k]);
    add_column(sums, k + 1, negated_square + k * PANEL_PITCH, unknowns);
  }
  bool finite = true;
  EACH(s, COLUMNS_PER_ITEM) finite &= is_finite(unknowns[s]);
  return finite;
}

// Does the same for the sums in `part`, with a division that is safe near overflow and underflow. This is rarely
// needed, so its loops stay rolled to shorten the build.
FUNCTION void substitute_slowly(local element* part, local const element* negated_square) {
  ROLLED for (int k = 0; k < PANEL; ++k) {
    local const element* column = negated_square + k * PANEL_PITCH;
    ROLLED for (int s = 0; s < COLUMNS_PER_ITEM; ++s) {
      const element unknown = part[in_tile(k, s)] = divide(part[in_tile(k, s)], -column[k]);
      ROLLED for (int r = k + 1; r < PANEL; ++r) {
        part[in_tile(r, s)] = multiply_add(column[r], unknown, part[in_tile(r, s)]);
      }
    }
  }
}

// Returns the submatrix that starts at (i, j). A direction of -1 makes its rows or columns run backward.
FUNCTION View window(View view, long i, long j, int row_direction, int col_direction) {
  view.offset = strided_position(view, i, j);
  view.row_stride *= row_direction;
  view.col_stride *= col_direction;
  return view;
}

FUNCTION void fetch_panel(element* fetched, global const element* a_data, View a, int size, int first) {
  const Walk walk = walk_over(a, 0, first, LEAF, PANEL);
  EACH(pass, PANEL_PASSES) {
    const int2 at = place_in(walk, pass);
    const bool present = at.x < size && at.y < PANEL && at.x >= first + at.y + a.unit_diagonal;
    fetched[pass] = present ? a_data[position_in(walk, pass)] : ONE;
  }
}

// The grid's second dimension indexes the triangles. With `keeps_original`, the old contents of c are copied to
// `original`, which must be row-major or column-major as c is.
KERNEL void triangular_block(element alpha, global const element* a_data, View a_batch, global element* c_data,
                             View c_batch, int keeps_original, global element* original_data, View original_batch,
                             BATCH_LISTS) {
  local element tile[LEAF * (COLUMNS + 1)];
  local element panel[PANEL * PANEL_PITCH] __attribute__((aligned(16)));
  local Divisor divisors[SOLVES ? LEAF : 1];
  const long first_row = get_group_id(1) * LEAF, first_col = get_group_id(0) * COLUMNS;
  const int size = (int)min((long)LEAF, c_batch.rows - first_row);
  const int width = (int)min((long)COLUMNS, c_batch.cols - first_col);
  const int direction = a_batch.above > 0 ? -1 : 1;
  const long start = direction > 0 ? first_row : first_row + size - 1;
  const View a = window(batch_item(a_batch), start, start, direction, direction);
  const Walk c = walk_over(window(batch_item(c_batch), start, first_col, direction, 1), 0, 0, LEAF, COLUMNS);
  View original_view = window(batch_item(original_batch), start, first_col, direction, 1);
  original_view.along_rows = c_batch.along_rows;
  const Walk original = walk_over(original_view, 0, 0, LEAF, COLUMNS), in_panel = walk_over(a, 0, 0, LEAF, PANEL);
  const int id = get_local_id(0), row = id / COLUMN_ITEMS * PANEL, col = id % COLUMN_ITEMS;
  local element* const own = tile + in_tile(row, 0) + col;

  element fetched[PANEL_PASSES], moved[TILE_PASSES];
  fetch_panel(fetched, a_data, a, size, 0);
  EACH(pass, TILE_PASSES) {
    const int2 at = place_in(c, pass);
    moved[pass] = at.x < size && at.y < width ? c_data[position_in(c, pass)] : ZERO;
  }
  for (int i = id; SOLVES && i < LEAF; i += GROUP_SIZE) {
    divisors[i] = make_divisor(i < size && !a.unit_diagonal ? strided_element(a_data, a, i, i) : ONE);
  }
  EACH(pass, TILE_PASSES) {
    const int2 at = place_in(c, pass);
    tile[in_tile(at.x, 0) + at.y] = scale(alpha, moved[pass]);
    if (!SOLVES && keeps_original && at.x < size && at.y < width)
      original_data[position_in(original, pass)] = moved[pass];
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  Sums sums;
  EACH(r, PANEL) EACH(s, COLUMNS_PER_ITEM) sums.at[r][s] = SOLVES ? own[in_tile(r, s)] : ZERO;
  for (int first = 0; first < size; first += PANEL) {
    EACH(pass, PANEL_PASSES) {
      const int2 at = place_in(in_panel, pass);
      const element value = conjugate_if(a.conjugate, fetched[pass]);
      if (at.x < LEAF && at.y < PANEL) panel[at.y * PANEL_PITCH + at.x] = SOLVES ? -value : value;
    }
    if (first + PANEL < LEAF) fetch_panel(fetched, a_data, a, size, first + PANEL);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
#if SOLVES
    if (row == first) {
      store_sums(own, &sums);
      if (substitute(&sums, panel + row, divisors + row)) {
        store_sums(own, &sums);
      } else {
        substitute_slowly(own, panel + row);
      }
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
#else
    if (row == first) add_square(&sums, true, panel + row, own);
#endif
    if (row > first && row < size) add_square(&sums, false, panel + row, tile + in_tile(first, 0) + col);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  }
#if !SOLVES
  store_sums(own, &sums);
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
#endif

  EACH(pass, TILE_PASSES) {
    const int2 at = place_in(c, pass);
    if (at.x < size && at.y < width) c_data[position_in(c, pass)] = tile[in_tile(at.x, 0) + at.y];
  }
}
