// Solves for a block of unknowns in one column of c, and subtracts their part from all the later rows. The triangle is
// in full or packed storage, and an upper one is walked backward, which makes it a lower one.
//
// A work-item has one row. Every work-group solves the block, so none has to wait for another, and its other
// work-items have rows of their own below. Other groups may still be reading c, so the unknowns go to `solution`.
//
// One work-item substitutes for STEP unknowns at a time. The elements of a turn of several steps are
// loaded together, during the turn before, because a GPU cannot wait for some of its loads alone.
#define STEPS_IN_TURN 3

typedef struct {
  View a;
  long first;  // The block starts at this row and column, counted in the order of solving.
  int size;    // This many work-items are for its rows. It is a multiple of a turn.
  int count;   // Only this many of those rows exist.
} Block;

FUNCTION long in_order(View a, long index) { return a.above > 0 ? a.rows - 1 - index : index; }

// Returns the row that a work-item of this group has, counted in the order of solving.
FUNCTION long row_of(Block block, int item) {
  return block.first + item + (item < block.size ? 0 : get_group_id(0) * (GROUP_SIZE - block.size));
}

// Adjacent work-items read adjacent elements. Along rows, a team reads its members' rows together.
#define TEAM (ALONG_ROWS ? 32 : 1)
FUNCTION int2 fetched_place(int pass) {
  const uint id = get_local_id(0);
  return ALONG_ROWS ? (int2)(id / TEAM * TEAM + id % TEAM / STEP + pass * (TEAM / STEP), id % STEP) : (int2)(id, pass);
}

// Describes the block's columns in one row. The first `length` of them are needed.
typedef struct {
  global const element* first;
  int length;
} Row;

// The result is not returned, for the reason that chunk.cl gives.
FUNCTION void find_row(Row* row, global const element* a_data, Block block, int item) {
  const bool exists = row_of(block, item) < block.a.rows;
  const long i = in_order(block.a, exists ? row_of(block, item) : block.first);
  row->first = a_data + position(block.a, i, in_order(block.a, block.first));
  row->length = exists ? min(item, block.count) : 0;
}

FUNCTION void fetch_turn(element to[STEPS_IN_TURN][STEP], const Row* rows, Block block, int first) {
  const int direction = block.a.above > 0 ? -1 : 1, curve = PACKED ? block.a.col_curve : 0;
  const long stride = direction * (block.a.col_stride + curve * in_order(block.a, block.first));
  EACH(step, STEPS_IN_TURN) EACH(pass, STEP) {
    const int j = first + step * STEP + fetched_place(pass).y;
    to[step][pass] = j < rows[pass].length ? rows[pass].first[j * stride + curve * (j * (j + direction) / 2)] : ZERO;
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

KERNEL void solve_block(long first, int size, element alpha, global const element* a_data, View a_batch,
                        global element* c_data, View c_batch, global element* solution_data, View solution_batch,
                        BATCH_LISTS) {
  local element panel[ALONG_ROWS ? GROUP_SIZE : STEP][STEP + 1], solved[STEP];
  local Equation equations[STEP];
  const View a = batch_item(a_batch), c = batch_item(c_batch);
  const Block block = {a, first, size, (int)min((long)size, a.rows - first)};
  const int id = get_local_id(0), last_in_team = id | (TEAM - 1);
  const bool exists = row_of(block, id) < a.rows;
  const long i = in_order(a, exists ? row_of(block, id) : 0);

  Row rows[STEP];
  EACH(pass, STEP) find_row(&rows[pass], a_data, block, fetched_place(pass).x);
  Equation own;
  own.diagonal = id < block.count ? diagonal_element(a_data, a, i) : ONE;
  own.value = exists ? c_data[strided_position(c, i, 0)] : ZERO;
  element coming[STEPS_IN_TURN][STEP];
  fetch_turn(coming, rows, block, 0);
  own.value = scale(alpha, own.value);
  own.divisor = make_divisor(own.diagonal);

  // A block is never empty. PoCL miscompiles this loop if it might not run, and Rusticl 25 aborts if it is a do-while.
#pragma unroll 1
  for (int start = 0;; start += STEPS_IN_TURN * STEP) {
    element factors[STEPS_IN_TURN][STEP];
    EACH(step, STEPS_IN_TURN) EACH(k, STEP) factors[step][k] = -conjugate_if(a.conjugate, coming[step][k]);
    EACH(step, STEPS_IN_TURN) {
      const int j = start + step * STEP;
      const bool is_solved_now = j <= id && id < j + STEP;
      if (ALONG_ROWS ? last_in_team >= j : is_solved_now) {
        EACH(pass, STEP)
        panel[ALONG_ROWS ? fetched_place(pass).x : id - j][fetched_place(pass).y] = factors[step][pass];
      }
      if (is_solved_now) equations[id - j] = own;
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      // The rows of the first work-item's team are soon solved, so it has little else to do.
      if (id == 0) substitute(solved, equations, panel + (ALONG_ROWS ? j : 0));
      const bool needs_next_turn = last_in_team >= start + STEPS_IN_TURN * STEP;
      if (step == 0 && needs_next_turn) fetch_turn(coming, rows, block, start + STEPS_IN_TURN * STEP);
      if (ALONG_ROWS && id >= j + STEP) EACH(k, STEP) factors[step][k] = panel[id][k];
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      if (is_solved_now) own.value = solved[id - j];
      if (id >= j + STEP) EACH(k, STEP) own.value = multiply_add(factors[step][k], solved[k], own.value);
    }
    if (start + STEPS_IN_TURN * STEP >= block.count) break;
  }
  if (exists && id >= block.size) c_data[strided_position(c, i, 0)] = own.value;
  if (exists && id < block.size && get_group_id(0) == 0)
    solution_data[strided_position(batch_item(solution_batch), i, 0)] = own.value;
}
