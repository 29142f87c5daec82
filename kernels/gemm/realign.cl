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

FUNCTION void copy_pieces(global const stored* from, Lines lines, global stored* to, long group, BATCH_LISTS) {
  const long item = get_group_id(2), size = lines.count * lines.stride, apart = get_local_size(0) * PIECE;
  if (item >= lines.items) return;
  const long first = group * PASSES * apart + get_local_id(0) * PIECE;
  from = item_of(from, lines.from, batch_lists, item);
  Piece pieces[PASSES];
  EACH(pass, PASSES) {
    const long index = first + pass * apart, line = index / lines.stride, along = index - line * lines.stride;
    global const stored* const source = from + line * lines.from.column_stride + along;
    const int count = index < size ? at_most(lines.length - along, PIECE) : 0;
    if (count == PIECE && (size_t)source % 16 == 0) {
      pieces[pass].whole = *(global const uint4*)source;
    } else {
      EACH(e, PIECE) pieces[pass].at[e] = e < count ? source[e] : 0;
    }
  }
  EACH(pass, PASSES)
  if (first + pass * apart < size) *(global uint4*)(to + item * size + first + pass * apart) = pieces[pass].whole;
}

kernel void gemm_realign(global const stored* a_data, Lines a, global stored* a_copy, global const stored* b_data,
                         Lines b, global stored* b_copy, long groups_for_a, BATCH_LISTS) {
  const long group = get_group_id(0);
  if (group < groups_for_a) return copy_pieces(a_data, a, a_copy, group, batch_lists);
  copy_pieces(b_data, b, b_copy, group - groups_for_a, batch_lists);
}
