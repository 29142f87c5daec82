// Solves for a block of unknowns in one column of c, and subtracts their part from all the later rows. The triangle is
// in full or packed storage, and an upper one is walked backward, which makes it a lower one.
//
// A work-item has one row. Every work-group solves the block, so none has to wait for another, and its other
// work-items have rows of their own below. Other groups may still be reading c, so the unknowns go to `solution`,
// and the next launch moves those `waiting` to c. The last launch has one group, which writes to c itself.
//
// The unknowns are taken a TURN at a time. The owners of a turn's rows hand their sums to the first TURN work-items,
// the solvers, which find STEP unknowns between two barriers. Meanwhile the later rows subtract the step before, and
// load the next half of a turn as soon as they have used one. If a quick division fails, the block is solved again.
//
// Adjacent work-items read adjacent elements. So with ALONG_ROWS, STEP work-items form a team, and each takes one
// column of all the team's rows. Their shares of a row's sum are added only when it is needed. KNOWN_STRIDE is the
// distance between columns in the order of solving, or 0 if only the View has it.
#define TURN (4 * STEP)
#define SHARES (ALONG_ROWS ? STEP : 1)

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

FUNCTION global const element* in_block(global const element* a_data, Block block, long row, int column) {
  const long i = in_order(block.a, row), j = in_order(block.a, block.first + column);
  return a_data + (PACKED ? position(block.a, i, j) : strided_position(block.a, i, j));
}

// Loads two steps, from the block's column `first` on. Each of the `rows` points at the block's column 0.
FUNCTION void fetch_steps(element to[2][STEP], global const element* const* rows, Block block, int first) {
  const int direction = block.a.above > 0 ? -1 : 1, curve = KNOWN_STRIDE ? 0 : PACKED * block.a.col_curve;
  const long stride =
      KNOWN_STRIDE ? KNOWN_STRIDE : direction * (block.a.col_stride + curve * in_order(block.a, block.first));
  EACH(step, 2) EACH(pass, STEP) {
    // The distance from the first column is a constant, which can become an offset of the load.
    const int start = first + fetched_place(0).y, ahead = step * STEP + (ALONG_ROWS ? 0 : pass), j = start + ahead;
    to[step][pass] = (rows[pass % SHARES] + start * stride)[ahead * stride + curve * (j * (j + direction) / 2)];
  }
}

// Holds a turn's square of the diagonal by columns. Their padding keeps them aligned, and avoids bank conflicts.
typedef element Square[TURN][TURN + 16 / sizeof(element)];

// The second half of the work-group, which has no solver, copies the squares.
#define COPIERS (GROUP_SIZE / 2)
#define SQUARE_PASSES (TURN * TURN / COPIERS)

FUNCTION int2 place_in_square(int pass) {
  const uint id = get_local_id(0) % COPIERS;
  const int2 at = (int2)(id % TURN, id / TURN + pass * (COPIERS / TURN));
  return ALONG_ROWS ? at.yx : at;
}

FUNCTION void fetch_square(element* to, global const element* a_data, Block block, int start) {
  const int2 own = start + place_in_square(0);
  const long apart =
      (block.a.above > 0 ? -1 : 1) * (COPIERS / TURN) * (ALONG_ROWS ? block.a.row_stride : block.a.col_stride);
  global const element* from = in_block(a_data, block, block.first + own.x, own.y);
  EACH(pass, SQUARE_PASSES) {
    const int2 at = start + place_in_square(pass);
    if (PACKED) from = in_block(a_data, block, block.first + at.x, at.y);
    to[pass] = ((at.y < at.x) & (at.x < block.count)) ? *from : ZERO;
    from += apart;
  }
}

FUNCTION void stage_square(local Square* to, const element* fetched) {
  EACH(pass, SQUARE_PASSES)(*to)[place_in_square(pass).y][place_in_square(pass).x] = fetched[pass];
}

typedef element Shares[STEP + 1];

typedef struct {
  union {
    Square squares[2];  // Successive turns take these in rotation.
    Shares last_shares[ALONG_ROWS ? GROUP_SIZE : 1];
  } room;
  element values[2 * TURN], solved[TURN * (1 + STEP)];  // Only the first TURN of each are read.
  Divisor divisors[GROUP_SIZE / 4 * 3];
  Shares shares[TURN];
} Workspace;

FUNCTION local Square* square_at(local Workspace* turn, int start) {
  return &turn->room.squares[(uint)start / TURN % 2];
}

// Solves the block again, one unknown at a time and with true divisions. Takes and returns the work-item's own element.
FUNCTION element substitute_slowly(bool wanted, element own, global const element* a_data, Block block,
                                   local element* unknowns) {
  const int id = get_local_id(0);
  const long row = min(row_of(block, id), block.a.rows - 1);
  ROLLED for (int j = 0;;) {
    if (wanted & (id == j))
      unknowns[j % 2] = own = divide(own, diagonal_element(a_data, block.a, in_order(block.a, row)));
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (wanted & (id > j)) own = multiply_add(*in_block(a_data, block, row, j), -unknowns[j % 2], own);
    if (!wanted | (++j == block.count)) break;
  }
  return own;
}

// Each solver finds all the unknowns from j on, which takes no longer than finding one, and updates its own equation.
FUNCTION void solve_step(local Workspace* turn, int j, int start) {
  const int id = get_local_id(0);
  local const Square* const square = square_at(turn, start);
  element x[STEP], value = turn->values[id];
  EACH(k, STEP) x[k] = turn->values[j + k];
  EACH(k, STEP) {
    x[k] = divide_quickly(x[k], turn->divisors[start + j + k]);
    EACH(r, STEP) if (r > k) x[r] = multiply_add((*square)[j + k][j + r], -x[k], x[r]);
    value = multiply_add((*square)[j + k][id], -x[k], value);
  }
  // Every solver stores, if only where nothing reads. A compiler would move the arithmetic behind any branch, where its
  // loads start late or fill the registers.
  if (j + STEP < TURN) turn->values[id + (id >= j + STEP ? 0 : TURN)] = value;
  EACH(k, STEP) turn->solved[(id == 0 ? j : TURN + id * STEP) + k] = x[k];
}

FUNCTION void subtract_step(element* own_shares, const element* factors, local const element* solved) {
  EACH(pass, STEP) {
    own_shares[pass % SHARES] = multiply_add(factors[pass], -solved[fetched_place(pass).y], own_shares[pass % SHARES]);
  }
}

FUNCTION element sum_of_shares(local const element* shares) {
  element sums[STEP];
  EACH(k, STEP) sums[k] = shares[k];
  UNROLLED for (int reach = STEP / 2; reach > 0; reach /= 2) EACH(k, STEP / 2) if (k < reach) sums[k] +=
      sums[k + reach];
  return sums[0];
}

// Returns the sum of its own row to each work-item that wants it. A team must agree on that, and `first` is the first.
FUNCTION element row_sum(bool wanted, int first, const element* own_shares, local Shares* shares) {
  if (!ALONG_ROWS) return own_shares[0];
  if (wanted) EACH(pass, SHARES) shares[fetched_place(pass).x - first][fetched_place(pass).y] = own_shares[pass];
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  return wanted ? sum_of_shares(shares[(int)get_local_id(0) - first]) : ZERO;
}

KERNEL void solve_block(long first, int size, int waiting, element alpha, global const element* a_data, View a_batch,
                        global element* c_data, View c_batch, global element* solution_data, View solution_batch,
                        BATCH_LISTS) {
  local Workspace turn __attribute__((aligned(16)));
  // To conjugate the right side and the unknowns is less work than to conjugate the matrix.
  View a = batch_item(a_batch);
  a.conjugate = false;
  const View c = batch_item(c_batch), solution = batch_item(solution_batch);
  const Block block = {a, first, size, (int)min((long)size, a.rows - first)};
  const int id = get_local_id(0);
  const bool exists = row_of(block, id) < a.rows;
  const long i = in_order(a, exists ? row_of(block, id) : 0);

  const element diagonal = id < block.count ? diagonal_element(a_data, a, i) : ONE;
  element given = exists ? c_data[strided_position(c, i, 0)] : ZERO;
  const bool is_copier = id >= COPIERS;
  element square[SQUARE_PASSES], early[2][STEP], late[2][STEP], own_shares[SHARES];
  if (is_copier) fetch_square(square, a_data, block, 0);
  const bool moves = get_group_id(0) == 0 && id < waiting;
  const element moved = moves ? solution_data[strided_position(solution, in_order(a, first - 1 - id), 0)] : ZERO;
  // A team at the end of the matrix repeats the last row, so only whole teams have nothing to load.
  const bool has_rows = row_of(block, fetched_place(0).x) < a.rows;
  global const element* rows[SHARES];
  EACH(pass, SHARES) rows[pass] = in_block(a_data, block, min(row_of(block, fetched_place(pass).x), a.rows - 1), 0);
  if (has_rows && id >= TURN) fetch_steps(early, rows, block, 0);
  given = conjugate_if(a_batch.conjugate, scale(alpha, given));
  element own = given;
  EACH(pass, SHARES) own_shares[pass] = pass == id % SHARES ? own : ZERO;
  if (id < size) turn.divisors[id] = make_divisor(diagonal);
  if (is_copier) stage_square(square_at(&turn, 0), square);

    // A block is never empty. PoCL miscompiles this loop if it might not run, and Rusticl 25 aborts if it is a
    // do-while. Without the minimum, a compiler steps a pointer for each load, which AMD's registers do not hold.
#pragma unroll 1
  for (int start = 0;; start = min(start + TURN, size)) {
    const int next = start + TURN;
    const bool is_owner = id >= start && id < next, is_later = has_rows && id >= next;
    const element value = row_sum(is_owner, start, own_shares, turn.shares);
    if (is_owner) turn.values[id - start] = value;
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (id < TURN) solve_step(&turn, 0, start);
    if (is_later) fetch_steps(late, rows, block, start + 2 * STEP);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (id < TURN) solve_step(&turn, STEP, start);
    if (is_later) subtract_step(own_shares, early[0], turn.solved);
    if (is_copier) fetch_square(square, a_data, block, next);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (id < TURN) solve_step(&turn, 2 * STEP, start);
    if (is_later) subtract_step(own_shares, early[1], turn.solved + STEP);
    if (has_rows && id >= next + TURN && next < size) fetch_steps(early, rows, block, next);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (id < TURN) solve_step(&turn, 3 * STEP, start);
    if (is_later) subtract_step(own_shares, late[0], turn.solved + 2 * STEP);
    if (is_copier) stage_square(square_at(&turn, next), square);
    SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
    if (is_later) subtract_step(own_shares, late[1], turn.solved + 3 * STEP);
    if (is_owner) own = turn.solved[id - start];
    if (next >= block.count) break;
  }
  const element remainder = row_sum(id >= size, 0, own_shares, turn.room.last_shares);
  // Testing the last unknown is enough, because an infinity or NaN propagates to it.
  const bool is_spoilt = !is_finite(turn.solved[TURN - 1]);
  given = substitute_slowly(is_spoilt, given, a_data, block, turn.values);
  own = conjugate_if(a_batch.conjugate, is_spoilt ? given : id >= size ? remainder : own);
  const bool goes_to_c = id >= size || first + size >= a.rows;
  if (exists && goes_to_c) c_data[strided_position(c, i, 0)] = own;
  if (exists && !goes_to_c && get_group_id(0) == 0) solution_data[strided_position(solution, i, 0)] = own;
  if (moves) c_data[strided_position(c, in_order(a, first - 1 - id), 0)] = moved;
}
