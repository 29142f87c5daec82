// Multiplies planes of bytes with warp_units/loop.cl, which moves two bytes wherever it would move one half.
// A launch takes either the one plane of magnitudes, or all those of the moduli.
FUNCTION int own_plane(void) { return get_num_groups(1) == 1 ? MAGNITUDES : get_group_id(1); }

// Rounds down to a float with five bits of exponent and three of fraction. Zero is 0, and one is 1.
FUNCTION uint coded_magnitude(uint sum) { return sum == 0 ? 0 : 1 + 8 * (31 - clz(sum)) + (sum << clz(sum) >> 28 & 7); }

// The tile is put together in local memory, with padded columns, so that C gets whole memory sectors.
#define ROOM_PITCH (TILE_M + 16)
FUNCTION void store_tile(const Output* c, element* sums, Spread rows, Spread columns, local ushort* room, uint bytes) {
  local uchar* const own = (local uchar*)room + columns.first * ROOM_PITCH + rows.first;
  rows.first = columns.first = 0;
  const bool is_magnitude = own_plane() == MAGNITUDES;
  const uint value = moduli[own_plane() % MODULI].value, reciprocal = moduli[own_plane() % MODULI].reciprocal;
  barrier(CLK_LOCAL_MEM_FENCE);
  // A line has at most 2^15 bytes, so a sum lies within 2^29 of zero, and this multiple of the modulus is more.
  EACH(e, HELD_M * HELD_N) {
    own[place(columns, e / HELD_M) * ROOM_PITCH + place(rows, e % HELD_M)] =
        is_magnitude ? coded_magnitude(sums[e]) : remainder_of(sums[e] + (value << 22), value, reciprocal);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint piece = get_local_id(0); piece < TILE_BYTES / 16; piece += THREADS)
    ((global uint4*)c->first)[piece] = ((local const uint4*)room)[piece + piece / (TILE_M / 16)];
}

FUNCTION Operand lines_from(global const stored* planes, Block block, int tiles, uint tile, int extent) {
  const long plane = (long)get_group_id(2) * PLANES + own_plane(), stride = block.padded_depth / 2;
  return (Operand){.first = planes + (plane * tiles + tile) * extent * stride,
                   .outer_stride = stride,
                   .depth_stride = 1,
                   .extent = extent};
}

kernel KERNEL_ATTRIBUTES __attribute__((reqd_work_group_size(THREADS, 1, 1))) void integer_product(
    Block block, global const stored* a, global const stored* b, global uchar* products, global const uint* doubts,
    BATCH_LISTS) {
  local Workspace workspace __attribute__((aligned(128)));
  const uint2 position = tile_position(get_group_id(0), block.tiles_m, block.tiles_n, block.band, false);
  const long number = tile_number(block, position);
  if (own_plane() != MAGNITUDES && doubts[number] == HOPELESS) return;
  Tile tile;
  tile.a = lines_from(a, block, block.tiles_m, position.x, TILE_M);
  tile.b = lines_from(b, block, block.tiles_n, position.y, TILE_N);
  tile.c.first = (global written*)(products + (number * PLANES + own_plane()) * TILE_BYTES);
  tile.depth = block.padded_depth / 2;
  multiply_tile(&tile, &workspace);
}
