// Copies the lines (contiguous rows or columns) of A and B, so that each starts on a multiple of 16 bytes. A work-item
// writes PASSES such pieces. The grid is pieces x 1 x batch, and its first `groups_for_a` groups take A.

// Describes `items` matrices of `count` lines each. In the copy, the lines start `stride` apart.
typedef struct {
  long length, count, items, stride;
  InputLayout from;
} Lines;

typedef union {
  uint4 whole;
  stored at[PIECE];
} Piece;

// Returns the 16 bytes that start so many bytes, an even number, into two aligned pieces.
FUNCTION uint4 shifted(uint8 words, uint bytes) {
  if (bytes & 8) words = words.s23456701;
  if (bytes & 4) words = words.s12345670;
  return bytes & 2 ? words.lo >> 16 | words.s1234 << 16 : words.lo;
}

// A piece is cut from two aligned ones, unless those would reach outside the matrix. What follows a line is not used.
FUNCTION void copy_pieces(global const stored* from, Lines lines, global stored* to, long group, BATCH_LISTS) {
  const long item = get_group_id(2), size = lines.count * lines.stride, apart = get_local_size(0) * PIECE;
  if (item >= lines.items) return;
  const long first = group * PASSES * apart + get_local_id(0) * PIECE;
  const long end = (lines.count - 1) * lines.from.column_stride + lines.length;
  from = item_of(from, lines.from, batch_lists, item);
  long places[PASSES];
  uint8 around[PASSES];
  bool is_wanted[PASSES], is_inner[PASSES];
  EACH(pass, PASSES) {
    const long index = first + pass * apart, line = index / lines.stride, along = index - line * lines.stride;
    const long place = places[pass] = line * lines.from.column_stride + along;
    // A memory sector holds two pieces, and is faster to write whole.
    is_wanted[pass] = index < size && (along & -2 * PIECE) < lines.length;
    is_inner[pass] = is_wanted[pass] && place >= PIECE && place + 2 * PIECE <= end;
    global const uint4* const aligned =
        (global const uint4*)(from + place - (size_t)(from + place) % 16 / sizeof(stored));
    around[pass] = is_inner[pass] ? (uint8)(aligned[0], aligned[1]) : (uint8)0;
  }
  EACH(pass, PASSES) if (is_wanted[pass]) {
    global const stored* const source = from + places[pass];
    Piece piece = {shifted(around[pass], (uint)(size_t)source)};
    if (!is_inner[pass]) EACH(e, PIECE) piece.at[e] = places[pass] + e < end ? source[e] : 0;
    *(global uint4*)(to + item * size + first + pass * apart) = piece.whole;
  }
}

kernel void gemm_realign(global const stored* a_data, Lines a, global stored* a_copy, global const stored* b_data,
                         Lines b, global stored* b_copy, long groups_for_a, BATCH_LISTS) {
  const long group = get_group_id(0);
  if (group < groups_for_a) return copy_pieces(a_data, a, a_copy, group, batch_lists);
  copy_pieces(b_data, b, b_copy, group - groups_for_a, batch_lists);
}
