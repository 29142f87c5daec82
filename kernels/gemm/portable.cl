// This GEMM runs on any device. A work-group stages TILE_K steps of A and B in local memory, and each work-item
// accumulates a register tile of REGISTER_M x REGISTER_N. Without ALIGNED, one program serves every transpose, offset
// and leading dimension.

#define THREADS_M (TILE_M / REGISTER_M)
#define THREADS_N (TILE_N / REGISTER_N)
#define THREADS (THREADS_M * THREADS_N)
#define GROUPS_PER_TILE 1
#define HELD_M REGISTER_M
#define HELD_N REGISTER_N
#define UNROLL_STORES HELD_N
#define COPY_WIDTH (ALIGNED ? VECTOR_WIDTH : 1)
#define COPIES(tile_extent) ((tile_extent)*TILE_K / COPY_WIDTH / THREADS)
#define MOST_COPIES COPIES(TILE_M > TILE_N ? TILE_M : TILE_N)

// A Run is the contiguous elements that one load reads from local memory. The work-items' runs are interleaved.
typedef struct __attribute__((aligned(VECTOR_WIDTH * sizeof(element)))) {
  element at[VECTOR_WIDTH];
} Run;

// Each line is padded by one Run, to avoid bank conflicts when a transposed operand is stored.
typedef struct {
  Run a[TILE_K][TILE_M / VECTOR_WIDTH + 1];
  Run b[TILE_K][TILE_N / VECTOR_WIDTH + 1];
} Stage;

typedef struct {
  Stage stages[STAGES];
} Workspace;

// A Piece is the elements that one load reads from global memory.
typedef struct __attribute__((aligned(COPY_WIDTH * sizeof(stored)))) {
  stored at[COPY_WIDTH];
} Piece;

typedef struct __attribute__((aligned(COPY_WIDTH * sizeof(element)))) {
  element at[COPY_WIDTH];
} WidenedPiece;

// Describes the pieces of an operand that one work-item copies at each step. Adjacent work-items read adjacent pieces.
typedef struct {
  global const stored* from;
  long from_step;
  bool along_depth;
  int outer, outer_step;
  int depth, depth_step;
  int start;  // This is the first step of k that is held. Only a mirrored operand counts it.
} Share;

FUNCTION Share share_of(const Operand* operand, bool along_depth, int tile_extent) {
  const uint id = get_local_id(0) * COPY_WIDTH;
  Share share;
  share.along_depth = along_depth;
  share.start = -TILE_K;
  share.outer = along_depth ? id / TILE_K : id % tile_extent;
  share.depth = along_depth ? id % TILE_K : id / tile_extent;
  share.outer_step = along_depth ? THREADS * COPY_WIDTH / TILE_K : 0;
  share.depth_step = along_depth ? 0 : THREADS * COPY_WIDTH / tile_extent;
  share.from = operand->first + share.outer * operand->outer_stride + share.depth * operand->depth_stride;
  share.from_step = share.outer_step * operand->outer_stride + share.depth_step * operand->depth_stride;
  return share;
}

// Reads the next step's share into registers, with zeros for what lies outside the operand.
FUNCTION void fetch(Piece* held, int tile_extent, Share* share, const Operand* operand, int depth, bool whole) {
  if (operand->is_mirrored) {
    const int start = share->start + TILE_K;
    *share = share_of(operand, lies_along_depth(operand, start), tile_extent);
    share->start = start;
    share->from = mirrored_address(operand, share->outer, start + share->depth);
    share->from_step = (share->outer_step + share->depth_step) * line_stride(operand);
  }
  const Piece zeros = {{0}};
  global const stored* from = share->from;
#pragma unroll
  for (int i = 0; i < MOST_COPIES; i++, from += share->from_step) {
    if (i >= COPIES(tile_extent)) continue;
    const int outer = share->outer + i * share->outer_step, depth_step = share->depth + i * share->depth_step;
    const bool inside = whole || (outer < operand->extent && depth_step < depth);
    if (operand->is_mirrored && !whole) from = mirrored_address(operand, outer, share->start + depth_step);
    held[i] = zeros;
    if (inside) held[i] = *(global const Piece*)from;
  }
  share->from += TILE_K * operand->depth_stride;
}

FUNCTION void stage(local Run* lines, int tile_extent, const Piece* held, const Share* share, const Operand* operand) {
  const int pitch = tile_extent + VECTOR_WIDTH;
  local element* to = (local element*)lines + (share->depth * pitch + share->outer);
#pragma unroll
  for (int i = 0; i < MOST_COPIES; i++, to += share->depth_step * pitch + share->outer_step) {
    if (i >= COPIES(tile_extent)) continue;
#pragma unroll
    for (int e = 0; e < COPY_WIDTH; e++) {
      const int outer = share->outer + i * share->outer_step,
                depth = share->start + share->depth + i * share->depth_step;
      const bool conjugated = (operand->conjugated != 0) != is_conjugated_image(operand, outer, depth);
      const element value =
          real_if(is_real_element(operand, outer, depth), conjugate_if(conjugated, widen(held[i].at[e])));
      // The type tells the compiler that it may join these stores.
      if (!share->along_depth) ((local WidenedPiece*)to)->at[e] = value;
      if (share->along_depth) to[e * pitch] = value;
    }
  }
}

FUNCTION void accumulate(element* sums, local const Stage* from, int thread_m, int thread_n) {
#pragma unroll UNROLL_K
  for (int p = 0; p < TILE_K; p++) {
    Run a[REGISTER_M / VECTOR_WIDTH];
    Run b[REGISTER_N / VECTOR_WIDTH];
#pragma unroll
    for (int i = 0; i < REGISTER_M / VECTOR_WIDTH; i++) a[i] = from->a[p][i * THREADS_M + thread_m];
#pragma unroll
    for (int j = 0; j < REGISTER_N / VECTOR_WIDTH; j++) b[j] = from->b[p][j * THREADS_N + thread_n];
#pragma unroll
    for (int j = 0; j < REGISTER_N; j++) {
#pragma unroll
      for (int i = 0; i < REGISTER_M; i++) {
        element* sum = &sums[j * REGISTER_M + i];
        *sum = multiply_add(a[i / VECTOR_WIDTH].at[i % VECTOR_WIDTH], b[j / VECTOR_WIDTH].at[j % VECTOR_WIDTH], *sum);
      }
    }
  }
}

FUNCTION void multiply_tile(const Tile* tile, local Workspace* workspace) {
  // Work-items that run together form a patch 8 rows high, which loads fewer distinct operands than one column would.
  const uint id = get_local_id(0);
  const uint patch = THREADS_M < 8 ? THREADS_M : 8;
  const int thread_m = id % patch + id / (patch * THREADS_N) * patch;
  const int thread_n = id / patch % THREADS_N;
  const bool whole_tile = tile->a.extent == TILE_M && tile->b.extent == TILE_N;
  Share share_a = share_of(&tile->a, ALIGNED ? A_ALONG_DEPTH : tile->a.outer_stride != 1, TILE_M);
  Share share_b = share_of(&tile->b, ALIGNED ? B_ALONG_DEPTH : tile->b.outer_stride != 1, TILE_N);
  Piece held_a[COPIES(TILE_M)];
  Piece held_b[COPIES(TILE_N)];
  element sums[REGISTER_N * REGISTER_M] = {0};

  fetch(held_a, TILE_M, &share_a, &tile->a, at_most(tile->depth, TILE_K), false);
  fetch(held_b, TILE_N, &share_b, &tile->b, at_most(tile->depth, TILE_K), false);
  uint turn = 0;
  for (long left = tile->depth - TILE_K; left > -TILE_K; left -= TILE_K, turn = (turn + 1) % STAGES) {
    local Stage* current = &workspace->stages[turn];
    if (STAGES == 1) barrier(CLK_LOCAL_MEM_FENCE);
    stage(current->a[0], TILE_M, held_a, &share_a, &tile->a);
    stage(current->b[0], TILE_N, held_b, &share_b, &tile->b);
    barrier(CLK_LOCAL_MEM_FENCE);
    const bool crosses = MIRRORED_A ? crosses_diagonal(&tile->a, TILE_M, share_a.start + TILE_K)
                                    : crosses_diagonal(&tile->b, TILE_N, share_b.start + TILE_K);
    if (whole_tile && left >= TILE_K && !crosses) {
      fetch(held_a, TILE_M, &share_a, &tile->a, TILE_K, true);
      fetch(held_b, TILE_N, &share_b, &tile->b, TILE_K, true);
    } else {
      fetch(held_a, TILE_M, &share_a, &tile->a, at_most(left, TILE_K), false);
      fetch(held_b, TILE_N, &share_b, &tile->b, at_most(left, TILE_K), false);
    }
    accumulate(sums, current, thread_m, thread_n);
  }

  const Spread rows = {thread_m * VECTOR_WIDTH, VECTOR_WIDTH, THREADS_M * VECTOR_WIDTH};
  const Spread columns = {thread_n * VECTOR_WIDTH, VECTOR_WIDTH, THREADS_N * VECTOR_WIDTH};
  store_held_sums(&tile->c, sums, rows, columns);
}
