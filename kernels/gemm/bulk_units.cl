// In this GEMM, NVIDIA's copy engine fills the stages of half_stage.cl, and stores C. A work-group takes its tiles in
// turns, and neither kind of copy stops between them. An instruction for the engine keeps its warp long, so each warp
// moves one panel.
#define PANEL (LINE * LINE)
#define PANELS_M (TILE_M / LINE)
#define STAGE_PANELS (PANELS_M + TILE_N / LINE)
#define TILE_PANELS (PANELS_M * (TILE_N / LINE))

// The engine is slow to write the zeros beside a matrix, and no stored sum depends on them. So the last panel of a
// factor has a map of its own, with fewer or shorter lines. Those are read to the end of their last piece.
enum { MAP_OF_A, MAP_OF_B, MAP_OF_C, EDGE_OF_A, EDGE_OF_B, MAPS };

typedef struct {
  Stage stages[STAGES];
#if MOST_TURNS > 1
  ushort room[(TILE_M + 8) * TILE_N];
#endif
  MatrixMap drafts[MAPS];
  Signal filled[STAGES], has_old;
  uint2 corners[MOST_TURNS];  // These are the first row and column of each turn's tile.
} Workspace;

// A tile is put together in a room. Without one of its own, it takes the stages, so the work-group has no further turn.
#if MOST_TURNS > 1
#define room_in(workspace) (workspace)->room
#else
#define room_in(workspace) ((local ushort*)(workspace)->stages)
#endif

// Says what a warp loads next.
typedef struct {
  uint turn, turns;
  int step, steps, first_step;
  int extent;  // This is m or n.
} Feed;

FUNCTION uint own_warp(void) { return (uint)get_local_id(0) / 32; }
FUNCTION bool moves_one_of(uint panels) { return get_local_id(0) % 32 == 0 && own_warp() < panels; }

FUNCTION int whole_pieces(int count) { return (count + PIECE - 1) & -PIECE; }

// The map's blocks have LINE elements one way, and `width` the other.
FUNCTION void load_panel(local stored* to, global const MatrixMap* map, int along, int line, int width,
                         local Signal* signal) {
  expect_bytes(signal, width * LINE * sizeof(stored));
  if (width > 0) start_block_load(to, map, along, line, signal);
}

FUNCTION void refill(local Workspace* workspace, uint stage, Feed* feed, global const MatrixMap* maps) {
  if (moves_one_of(STAGE_PANELS) && feed->turn < feed->turns) {
    const bool is_b = own_warp() >= PANELS_M, along_depth = is_b ? B_ALONG_DEPTH : A_ALONG_DEPTH;
    const uint2 corner = workspace->corners[feed->turn];
    const int outer = (is_b ? corner.y - TILE_M : corner.x) + own_warp() * LINE;
    const int step = feed->first_step + feed->step, start = (step < feed->steps ? step : step - feed->steps) * LINE;
    const int left = feed->extent - outer, width = clamp(along_depth ? left : whole_pieces(left), 0, LINE);
    load_panel((local stored*)&workspace->stages[stage] + own_warp() * PANEL,
               &maps[(left < LINE ? EDGE_OF_A : MAP_OF_A) + is_b], along_depth ? start : outer,
               along_depth ? outer : start, width, &workspace->filled[stage]);
  }
  if (++feed->step == feed->steps) feed->step = 0, feed->turn++;
}

// The engine can store a C that is dense and consists of whole pieces.
FUNCTION bool suits_engine(global const written* first, OutputLayout c) {
  return sizeof(written) == sizeof(stored) && (size_t)first % 16 == 0 && (c.m | c.column_stride) % PIECE == 0 &&
         c.lowest < 0 && c.highest > 0;
}

// The room holds the tile in swizzled panels, as a stage does.
FUNCTION void update_panels(local ushort* room, const float* sums, float alpha, float beta, bool reads_old) {
  const uint id = get_local_id(0), line = own_warp() % 4 * 16 + id % 32 / 4;
  room += id / 128 * PANELS_M * PANEL + line * LINE + id % 4 * 2;
  EACH(e, HELD_M * HELD_N / 2) {
    const uint piece = e / 2;
    local ushort2* const to =
        (local ushort2*)(room + piece / 8 * PANEL + e % 2 * 8 * LINE + (piece % 8 ^ line % 8) * PIECE);
    float2 pair = alpha * (float2)(sums[2 * e], sums[2 * e + 1]);
    if (reads_old) pair += beta * (float2)(widen((*to).x), widen((*to).y));
    *to = narrow_pair(pair);
  }
}

// Returns the first row and column of the panel of C that this warp moves.
FUNCTION uint2 own_corner(local const Workspace* workspace, uint turn) {
  return workspace->corners[turn] + (uint2)(own_warp() % PANELS_M, own_warp() / PANELS_M) * LINE;
}

// The work-item that loads a panel has also stored the one before it, so it knows when the room is free.
FUNCTION void fetch_old(local Workspace* workspace, OutputLayout c, uint turn, global const MatrixMap* map) {
  const uint2 at = own_corner(workspace, turn);
  const int width = ((at.x < c.m) & (at.y < c.n)) ? LINE : 0;
  wait_for_bulk_stores();
  if (moves_one_of(TILE_PANELS))
    load_panel(room_in(workspace) + own_warp() * PANEL, map, at.x, at.y, width, &workspace->has_old);
}

FUNCTION void store_by_engine(local Workspace* workspace, float* sums, float alpha, float beta, OutputLayout c,
                              uint turn, global const MatrixMap* map) {
  if (MOST_TURNS == 1 && beta != 0) fetch_old(workspace, c, turn, map);
  // A new signal counts as past phase 1.
  wait_for_phase(&workspace->has_old, beta != 0 ? turn % 2 : 1);
  if (beta != 0) {
    update_panels(room_in(workspace), sums, alpha, beta, true);
  } else {
    update_panels(room_in(workspace), sums, alpha, beta, false);
  }
  publish_copies();
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint2 at = own_corner(workspace, turn);
  if (moves_one_of(TILE_PANELS) & (at.x < c.m) & (at.y < c.n))
    start_block_store(room_in(workspace) + own_warp() * PANEL, map, at.x, at.y);
}

// Takes B transposed.
FUNCTION void describe_factor(global MatrixMap* map, local MatrixMap* draft, global const stored* first, int extent,
                              long outer_stride, int depth, long depth_stride, bool along_depth, bool is_edge) {
  if (is_edge && extent % LINE == 0) return;
  const int block = is_edge ? extent % LINE : LINE;
  if (along_depth) return describe_matrix(map, draft, first, depth, extent, outer_stride, LINE, block);
  describe_matrix(map, draft, first, whole_pieces(extent), depth, depth_stride, whole_pieces(block), LINE);
}

// The grid is as in entry.cl, but a dense C may have up to MOST_TURNS tiles for each work-group. Each group has MAPS
// maps.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm(
    element alpha, element beta, global written* c_data, OutputLayout c, global const stored* a_data, InputLayout a,
    global const stored* b_data, InputLayout b, Sharing grid, global MatrixMap* maps, BATCH_LISTS) {
  local Workspace workspace __attribute__((aligned(WORKSPACE_ALIGNMENT)));
  raise_target();
  const uint id = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
  const long item = get_group_id(2), start = get_group_id(1) * grid.slice_depth;
  const long product = item * get_num_groups(1) + get_group_id(1);
  const int depth = (int)min(grid.k - start, grid.slice_depth), steps = (depth + LINE - 1) / LINE;
  // The groups of a short product start at different steps, so that they do not all queue at one part of the cache.
  Feed feed = {0,     (grid.tiles - 1 - group) / groups + 1, 0,
               steps, steps <= 8 ? group % steps : 0,        (int)(own_warp() < PANELS_M ? c.m : c.n)};
  global written* const c_first = output_block(alpha, beta, c_data, c, batch_lists, product, 0, 0, 1, 1).first;
  const bool by_engine = suits_engine(c_first, c);
  maps += MAPS * (product * groups + group);
#pragma unroll 1
  for (uint map = own_warp(); map < MAPS; map += THREADS / 32) {
    if (map == MAP_OF_A || map == EDGE_OF_A) {
      describe_factor(&maps[map], &workspace.drafts[map],
                      item_of(a_data, a, batch_lists, item) + start * a.column_stride, c.m, a.row_stride, depth,
                      a.column_stride, A_ALONG_DEPTH, map == EDGE_OF_A);
    }
    if (map == MAP_OF_B || map == EDGE_OF_B) {
      describe_factor(&maps[map], &workspace.drafts[map], item_of(b_data, b, batch_lists, item) + start * b.row_stride,
                      c.n, b.column_stride, depth, b.row_stride, B_ALONG_DEPTH, map == EDGE_OF_B);
    }
    if (map == MAP_OF_C && by_engine)
      describe_matrix(&maps[map], &workspace.drafts[map], (global const stored*)c_first, c.m, c.n, c.column_stride,
                      LINE, LINE);
  }
  // The first warps are busy with the maps, so the last work-items do the rest.
  const uint other = THREADS - 1 - id;
  if (other < feed.turns)
    workspace.corners[other] = place_of_tile(group + other * groups, grid, c) * (uint2)(TILE_M, TILE_N);
  if (other < STAGES) start_signal(&workspace.filled[other], STAGE_PANELS);
  if (other == STAGES) start_signal(&workspace.has_old, TILE_PANELS);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#define OUTPUT(turn)                                                                                               \
  output_block(alpha, beta, c_data, c, batch_lists, product, workspace.corners[turn].x, workspace.corners[turn].y, \
               TILE_M, TILE_N)
  Output output = OUTPUT(0);
  if (misses_triangle(&output)) return;
#pragma unroll 1
  for (uint stage = 0; stage < STAGES; stage++) refill(&workspace, stage, &feed, maps);

  // A room of its own can take the old C halfway through a tile. The stages can only after the last step.
  const int fetching_step = MOST_TURNS > 1 && by_engine && beta != 0 ? steps / 2 : -1;
  uint reading = 0, read = 0, phase = 0;
#pragma unroll 1
  for (uint turn = 0;;) {
    float sums[HELD_M * HELD_N] = {0};
#pragma unroll 1
    for (int done = 0;;) {
      wait_for_phase(&workspace.filled[reading], phase);
      start_stage_products(sums, &workspace.stages[reading]);
      wait_for_product_groups(1);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (done > 0) refill(&workspace, read, &feed, maps);
      if (done == fetching_step) fetch_old(&workspace, c, turn, &maps[MAP_OF_C]);
      read = reading;
      if (++reading == STAGES) reading = 0, phase ^= 1;
      if (++done == steps) break;
    }
    wait_for_bulk_stores();
    wait_for_product_groups(0);
    collect_sums(sums);
    barrier(CLK_LOCAL_MEM_FENCE);
    refill(&workspace, read, &feed, maps);
    if (by_engine) {
      store_by_engine(&workspace, sums, alpha, beta, c, turn, &maps[MAP_OF_C]);
    } else {
      output = OUTPUT(turn);
      store_columns(&output, sums, room_in(&workspace), 2 * (TILE_M + 8) * TILE_N);
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // PoCL, which runs the tests, needs this where the two branches meet.
    if (MOST_TURNS == 1 || ++turn == feed.turns) break;
  }
  wait_for_bulk_stores();
}
