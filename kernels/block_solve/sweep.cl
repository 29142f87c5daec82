// Solves for a block of unknowns in one column of c, and subtracts their part from all the later rows. The triangle is
// in full or packed storage, and an upper one is walked backward, which makes it a lower one.
//
// A work-item has one row. Every work-group solves the block, so none has to wait for another, and its other
// work-items have rows of their own below. Other groups may still be reading c, so the unknowns go to `solution`,
// and the next launch moves those `waiting` to c. The last launch has one group, which writes to c itself.
//
// One work-item substitutes for STEP unknowns at a time. The elements of a turn of several steps are
// loaded together, during the turn before, because a GPU cannot wait for some of its loads alone.
//
// Adjacent work-items read adjacent elements. So with ALONG_ROWS, STEP work-items form a team, and each takes one
// column of all the team's rows. Their shares of a row's sum are added only when it is needed. KNOWN_STRIDE is the
// distance between columns in the order of solving, or 0 if only the View has it.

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

// Returns the work-item whose row is read (x), and the column within a step (y).
FUNCTION int2 fetched_place(int pass) {
  const uint id = get_local_id(0);
  return ALONG_ROWS ? (int2)(id / STEP * STEP + pass, id % STEP) : (int2)(id, pass);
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
  const int direction = block.a.above > 0 ? -1 : 1, curve = KNOWN_STRIDE ? 0 : PACKED * block.a.col_curve;
  const long stride =
      KNOWN_STRIDE ? KNOWN_STRIDE : direction * (block.a.col_stride + curve * in_order(block.a, block.first));
  EACH(step, STEPS_IN_TURN) EACH(pass, STEP) {
    const int j = first + step * STEP + fetched_place(pass).y;
    // The distance from the turn's first column is then a constant, which becomes an offset of the load.
    const int start = KNOWN_STRIDE ? first + fetched_place(0).y : 0, ahead = KNOWN_STRIDE ? step * STEP : j;
    global const element* const from = rows[pass].first + start * stride;
    to[step][pass] =
        ahead < rows[pass].length - start ? from[ahead * stride + curve * (j * (j + direction) / 2)] : ZERO;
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

FUNCTION element sum_of_shares(local const element* shares) {
  element sums[STEP];
  EACH(k, STEP) sums[k] = shares[k];
  UNROLLED for (int reach = STEP / 2; reach > 0; reach /= 2) EACH(k, STEP / 2) if (k < reach) sums[k] +=
      sums[k + reach];
  return sums[0];
}

KERNEL void solve_block(long first, int size, int waiting, element alpha, global const element* a_data, View a_batch,
                        global element* c_data, View c_batch, global element* solution_data, View solution_batch,
                        BATCH_LISTS) {
  local element square[STEP][STEP + 1], shares[ALONG_ROWS ? GROUP_SIZE : 1][STEP + 1], solved[STEP];
  local Equation equations[STEP];
  const View a = batch_item(a_batch), c = batch_item(c_batch), solution = batch_item(solution_batch);
  const Block block = {a, first, size, (int)min((long)size, a.rows - first)};
  const int id = get_local_id(0);
  const bool exists = row_of(block, id) < a.rows;
  const long i = in_order(a, exists ? row_of(block, id) : 0);

  Row rows[STEP];
  EACH(pass, STEP) find_row(&rows[pass], a_data, block, fetched_place(pass).x);
  Equation own;
  own.diagonal = id < block.count ? diagonal_element(a_data, a, i) : ONE;
  own.value = exists ? c_data[strided_position(c, i, 0)] : ZERO;
  const bool moves = get_group_id(0) == 0 && id < waiting;
  const element moved = moves ? solution_data[strided_position(solution, in_order(a, first - 1 - id), 0)] : ZERO;
  element coming[STEPS_IN_TURN][STEP], own_shares[STEP];
  EACH(pass, STEP) own_shares[pass] = ZERO;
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
      if (ALONG_ROWS) {
        if (is_solved_now) EACH(pass, STEP) shares[j + pass][id - j] = own_shares[pass];
        SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
        if (is_solved_now) own.value += sum_of_shares(shares[id]);
      }
      if (is_solved_now) {
        EACH(pass, STEP) square[fetched_place(pass).x - j][fetched_place(pass).y] = factors[step][pass];
        equations[id - j] = own;
      }
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      // The first work-item's own row is soon solved, so it has little else to do.
      if (id == 0) substitute(solved, equations, square);
      if (step == 0 && id >= start + STEPS_IN_TURN * STEP)
        fetch_turn(coming, rows, block, start + STEPS_IN_TURN * STEP);
      SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
      if (is_solved_now) own.value = solved[id - j];
      if (id >= j + STEP) EACH(pass, STEP) {
          element* const sum = ALONG_ROWS ? &own_shares[pass] : &own.value;
          *sum = multiply_add(factors[step][pass], solved[fetched_place(pass).y], *sum);
        }
    }
    if (start + STEPS_IN_TURN * STEP >= block.count) break;
  }
  if (ALONG_ROWS) {
    if (id >= block.size) EACH(pass, STEP) shares[fetched_place(pass).x][fetched_place(pass).y] = own_shares[pass];
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (id >= block.size) own.value += sum_of_shares(shares[id]);
  }
  const bool goes_to_c = id >= size || first + size >= a.rows;
  if (exists && goes_to_c) c_data[strided_position(c, i, 0)] = own.value;
  if (exists && !goes_to_c && get_group_id(0) == 0) solution_data[strided_position(solution, i, 0)] = own.value;
  if (moves) c_data[strided_position(c, in_order(a, first - 1 - id), 0)] = moved;
}
