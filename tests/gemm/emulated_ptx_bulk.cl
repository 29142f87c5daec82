// Stands in for kernels/gemm/ptx_bulk.cl, so that any device can run the bulk-unit kernel. Copies are finished at once.

typedef struct __attribute__((aligned(128))) {
  ulong first;
  long stride;
  int length, lines, block_length, block_lines;
} MatrixMap;

FUNCTION void describe_matrix(global MatrixMap* map, local MatrixMap* draft, global const stored* first, int length,
                              int lines, long stride, int block_length, int block_lines) {
  if (get_local_id(0) % 32 == 0) *map = (MatrixMap){(ulong)first, stride, length, lines, block_length, block_lines};
}

// What is due counts bytes, and CALL for each call of expect_bytes().
#define CALL (1 << 20)
typedef struct {
  int callers, due, phase;
} Signal;

FUNCTION void start_signal(local Signal* signal, int callers) { *signal = (Signal){callers, callers * CALL, 0}; }

FUNCTION void count_down(local Signal* signal, int amount) {
  if (atomic_sub(&signal->due, amount) != amount) return;
  atomic_add(&signal->due, signal->callers * CALL);
  atomic_xor(&signal->phase, 1);
}

FUNCTION void expect_bytes(local Signal* signal, int bytes) { count_down(signal, CALL - bytes); }

// Where the real wait would never end, this one spoils the result.
#define wait_for_phase(signal, waited) \
  barrier(CLK_LOCAL_MEM_FENCE);        \
  if ((signal)->phase == (int)(waited)) sums[0] = NAN

FUNCTION void move_block(local stored* block, global const MatrixMap* map, int along, int line, bool is_loading) {
  // The real instructions fault on lines that are not aligned.
  const bool aligned = map->first % 16 == 0 && (map->stride | map->block_length) % 8 == 0;
  for (int e = 0; e < 64 * 64; e++) {
    // As the loop's bound, PoCL would miscompile this.
    if (e / 64 >= map->block_lines || e % 64 >= map->block_length) continue;
    const bool exists = along + e % 64 < map->length && line + e / 64 < map->lines;
    global stored* const far = (global stored*)map->first + (line + e / 64) * map->stride + along + e % 64;
    local stored* const near = block + (e ^ e / 64 % 8 * 8);
    if (is_loading) *near = !aligned ? SPOILT : exists ? *far : 0;
    if (!is_loading && exists) *far = aligned ? *near : SPOILT;
  }
}

FUNCTION void start_block_load(local stored* to, global const MatrixMap* map, int along, int line,
                               local Signal* signal) {
  move_block(to, map, along, line, true);
  count_down(signal, 2 * map->block_length * map->block_lines);
}

#define start_block_store(from, map, along, line) move_block(from, map, along, line, false)
#define wait_for_bulk_stores()
