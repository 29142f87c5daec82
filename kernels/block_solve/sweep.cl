// Solves for BLOCK unknowns of one column of c, and subtracts their part from all the later rows. The triangle is in
// full or packed storage, and an upper one is walked backward, which makes it a lower one.
//
// A work-item has one row. Every work-group solves the block, so none has to wait for another, and its other
// work-items have rows of their own below. Other groups may still be reading c, so the unknowns go to `solution`.
//
// One work-item substitutes for STEP unknowns at a time. The elements of the next AHEAD steps are on their way.
#define AHEAD 3
#define EACH(index, count) UNROLLED for (int index = 0; index < (count); ++index)

typedef struct {
  View a;
  long first;  // The block starts at this row and column, counted in the order of solving.
  int count;
} Block;

FUNCTION long in_order(View a, long index) { return a.above > 0 ? a.rows - 1 - index : index; }

// Returns the row that a work-item of this group has, counted in the order of solving.
FUNCTION long row_of(Block block, int item) {
  return block.first + item + (item < BLOCK ? 0 : get_group_id(0) * (GROUP_SIZE - BLOCK));
}

// Adjacent work-items read adjacent elements. Along rows, those are not of their own rows.
FUNCTION int2 fetched_place(int pass) {
  const uint id = get_local_id(0);
  return ALONG_ROWS ? (int2)(id / STEP + pass * (GROUP_SIZE / STEP), id % STEP) : (int2)(id, pass);
}

// An element's position is the sum of a part for its row and one for its column.
FUNCTION long part_of_position(long index, long stride, int curve) {
  return index * stride + (PACKED ? curve * ((index * (index + 1)) >> 1) : 0);
}

FUNCTION void fetch_step(element* to, global const element* const* rows, Block block, int first) {
  EACH(pass, STEP) {
    const int2 at = fetched_place(pass);
    const int j = first + at.y;
    const bool present = j < min(at.x, block.count) && row_of(block, at.x) < block.a.rows;
    to[pass] =
        present
            ? rows[pass][part_of_position(in_order(block.a, block.first + j), block.a.col_stride, block.a.col_curve)]
            : ZERO;
  }
}

typedef struct {
  Divisor divisor;
  element diagonal, value;
} Equation;

// Testing the last unknown is enough, because an infinity or NaN propagates to it.
FUNCTION void substitute(local element* solved, local const Equation* equations,
                         local const element (*square)[STEP + 1]) {
  element x[STEP];
  EACH(k, STEP) x[k] = equations[k].value;
  EACH(k, STEP) {
    x[k] = divide_quickly(x[k], equations[k].divisor);
    EACH(r, STEP) if (r > k) x[r] = multiply_add(square[r][k], x[k], x[r]);
  }
  EACH(k, STEP) solved[k] = x[k];
  if (is_finite(x[STEP - 1])) return;
  ROLLED for (int r = 0; r < STEP; ++r) {
    element value = equations[r].value;
    ROLLED for (int k = 0; k < r; ++k) value = multiply_add(square[r][k], solved[k], value);
    solved[r] = divide(value, equations[r].diagonal);
  }
}

KERNEL void solve_block(long first, element alpha, global const element* a_data, View a_batch, global element* c_data,
                        View c_batch, global element* solution_data, View solution_batch, BATCH_LISTS) {
  local element panel[ALONG_ROWS ? GROUP_SIZE : STEP][STEP + 1], solved[STEP];
  local Equation equations[STEP];
  const View a = batch_item(a_batch), c = batch_item(c_batch);
  const Block block = {a, first, (int)min((long)BLOCK, a.rows - first)};
  const int id = get_local_id(0);
  const bool exists = row_of(block, id) < a.rows;
  const long i = in_order(a, exists ? row_of(block, id) : 0);

  global const element* rows[STEP];
  EACH(pass, STEP) {
    rows[pass] = a_data + a.offset +
                 part_of_position(in_order(a, row_of(block, fetched_place(pass).x)), a.row_stride, a.row_curve);
  }
  Equation own;
  own.diagonal = id < block.count ? diagonal_element(a_data, a, i) : ONE;
  own.value = exists ? c_data[strided_position(c, i, 0)] : ZERO;
  element fetched[AHEAD][STEP];
  EACH(turn, AHEAD) fetch_step(fetched[turn], rows, block, turn * STEP);
  own.value = scale(alpha, own.value);
  own.divisor = make_divisor(own.diagonal);

  ROLLED for (int start = 0; start < block.count; start += AHEAD * STEP) {
    EACH(turn, AHEAD) {
      const int j = start + turn * STEP;
      const bool is_solved_now = j <= id && id < j + STEP;
      element factors[STEP];
      EACH(pass, STEP) {
        factors[pass] = -conjugate_if(a.conjugate, fetched[turn][pass]);
        if (ALONG_ROWS || is_solved_now)
          panel[ALONG_ROWS ? fetched_place(pass).x : id - j][fetched_place(pass).y] = factors[pass];
      }
      if (is_solved_now) equations[id - j] = own;
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      // The first work-item's own row is soon solved, so it has little else to do.
      if (id == 0) substitute(solved, equations, panel + (ALONG_ROWS ? j : 0));
      if (ALONG_ROWS || id > j) fetch_step(fetched[turn], rows, block, j + AHEAD * STEP);
      if (ALONG_ROWS) EACH(k, STEP) factors[k] = panel[id][k];
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      if (is_solved_now) own.value = solved[id - j];
      if (id >= j + STEP) EACH(k, STEP) own.value = multiply_add(factors[k], solved[k], own.value);
    }
  }
  if (exists && id >= BLOCK) c_data[strided_position(c, i, 0)] = own.value;
  if (exists && id < BLOCK && get_group_id(0) == 0)
    solution_data[strided_position(batch_item(solution_batch), i, 0)] = own.value;
}
