// The leaves of trmul and trsolve: a triangle of at most BLOCK rows on the diagonal of a, applied to COLUMNS columns of
// c. The columns wait in local memory while the triangle passes through it, a panel of PANEL columns at a time. Each
// item keeps the sums of PANEL rows and COLUMNS_PER_ITEM columns in registers. An upper triangle is walked backward,
// which makes it a lower one. Rows of padding then come last, and feed no real row.
#define PANEL ROWS_PER_ITEM
#define COLUMN_ITEMS (GROUP_SIZE / (BLOCK / PANEL))
#define COLUMNS (COLUMN_ITEMS * COLUMNS_PER_ITEM)
#define PANEL_PASSES ((BLOCK * PANEL + GROUP_SIZE - 1) / GROUP_SIZE)
#define TILE_PASSES (PANEL * COLUMNS_PER_ITEM)
#define EACH_ROW(r) UNROLLED for (int r = 0; r < PANEL; ++r)
#define EACH_COLUMN(s) UNROLLED for (int s = 0; s < COLUMNS_PER_ITEM; ++s)

// The part of a view that has (i, j) as its first element, with its rows and columns in the given directions.
FUNCTION View window(View view, long i, long j, int row_direction, int col_direction) {
  view.offset = strided_position(view, i, j);
  view.row_stride *= row_direction;
  view.col_stride *= col_direction;
  return view;
}

// The row (x) and column (y) of the element that this item moves in one pass over BLOCK rows of `width` columns.
FUNCTION int2 place(int pass, int width, bool along_rows) {
  const int index = pass * GROUP_SIZE + (int)get_local_id(0);
  return along_rows ? (int2)(index / width, index % width) : (int2)(index % BLOCK, index / BLOCK);
}

FUNCTION void fetch_panel(element* fetched, global const element* a_data, View a, int size, int first) {
  UNROLLED for (int pass = 0; pass < PANEL_PASSES; ++pass) {
    const int2 at = place(pass, PANEL, a.along_rows);
    const int j = first + at.y;
    const bool stored = at.x < size && at.y < PANEL && at.x >= j + a.unit_diagonal;
    fetched[pass] = stored ? strided_element(a_data, a, at.x, j) : ONE;
  }
}

// The grid's second dimension counts the triangles. With `keeps_original`, c as it was is copied to `original`.
KERNEL void triangular_block(int solves, element alpha, global const element* a_data, View a_batch,
                             global element* c_data, View c_batch, int keeps_original, global element* original_data,
                             View original_batch) {
  local element tile[BLOCK][COLUMNS + 1];
  local element panel[PANEL][BLOCK + 4] __attribute__((aligned(16)));
  local Divisor divisors[BLOCK];
  const long first_row = get_group_id(1) * BLOCK, first_col = get_group_id(0) * COLUMNS;
  const int size = (int)min((long)BLOCK, c_batch.rows - first_row),
            width = (int)min((long)COLUMNS, c_batch.cols - first_col);
  const int direction = a_batch.above > 0 ? -1 : 1;
  const long start = direction > 0 ? first_row : first_row + size - 1;
  const View a = window(batch_item(a_batch), start, start, direction, direction);
  const View c = window(batch_item(c_batch), start, first_col, direction, 1);
  const View original = window(batch_item(original_batch), start, first_col, direction, 1);
  const int id = get_local_id(0), row = id / COLUMN_ITEMS * PANEL, col = id % COLUMN_ITEMS;

  element fetched[PANEL_PASSES], moved[TILE_PASSES];
  fetch_panel(fetched, a_data, a, size, 0);
  UNROLLED for (int pass = 0; pass < TILE_PASSES; ++pass) {
    const int2 at = place(pass, COLUMNS, c.along_rows);
    moved[pass] = at.x < size && at.y < width ? c_data[strided_position(c, at.x, at.y)] : ZERO;
  }
  for (int i = id; solves && i < BLOCK; i += GROUP_SIZE) {
    divisors[i] = make_divisor(i < size && !a.unit_diagonal ? strided_element(a_data, a, i, i) : ONE);
  }
  UNROLLED for (int pass = 0; pass < TILE_PASSES; ++pass) {
    const int2 at = place(pass, COLUMNS, c.along_rows);
    tile[at.x][at.y] = scale(alpha, moved[pass]);
    if (keeps_original && at.x < size && at.y < width)
      original_data[strided_position(original, at.x, at.y)] = moved[pass];
  }
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

  element sums[PANEL][COLUMNS_PER_ITEM], known[COLUMNS_PER_ITEM];
  EACH_ROW(r) EACH_COLUMN(s) sums[r][s] = solves ? tile[row + r][col + s * COLUMN_ITEMS] : ZERO;

  for (int first = 0; first < size; first += PANEL) {
    UNROLLED for (int pass = 0; pass < PANEL_PASSES; ++pass) {
      const int2 at = place(pass, PANEL, a.along_rows);
      if (at.x < BLOCK && at.y < PANEL) panel[at.y][at.x] = solves ? -fetched[pass] : fetched[pass];
    }
    fetch_panel(fetched, a_data, a, size, first + PANEL);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

    if (solves && row == first) {
      EACH_ROW(k) {
        EACH_COLUMN(s) tile[first + k][col + s * COLUMN_ITEMS] = sums[k][s] = divide(sums[k][s], divisors[first + k]);
        UNROLLED for (int r = k + 1; r < PANEL; ++r) {
          EACH_COLUMN(s) sums[r][s] = multiply_add(panel[k][row + r], sums[k][s], sums[r][s]);
        }
      }
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);

    if (row > first && row < size) {
      EACH_ROW(k) {
        EACH_COLUMN(s) known[s] = tile[first + k][col + s * COLUMN_ITEMS];
        EACH_ROW(r) EACH_COLUMN(s) sums[r][s] = multiply_add(panel[k][row + r], known[s], sums[r][s]);
      }
    } else if (!solves && row == first) {
      EACH_ROW(k) {
        EACH_COLUMN(s) known[s] = tile[first + k][col + s * COLUMN_ITEMS];
        EACH_COLUMN(s) sums[k][s] += scale(panel[k][row + k], known[s]);
        UNROLLED for (int r = k + 1; r < PANEL; ++r) {
          EACH_COLUMN(s) sums[r][s] = multiply_add(panel[k][row + r], known[s], sums[r][s]);
        }
      }
    }
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  }

  EACH_ROW(r) EACH_COLUMN(s) tile[row + r][col + s * COLUMN_ITEMS] = sums[r][s];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  UNROLLED for (int pass = 0; pass < TILE_PASSES; ++pass) {
    const int2 at = place(pass, COLUMNS, c.along_rows);
    if (at.x < size && at.y < width) c_data[strided_position(c, at.x, at.y)] = tile[at.x][at.y];
  }
}
