// Reads a symmetric or Hermitian operand, of which one triangle is stored and the other is its image. A place is
// counted from the tile's corner.

// The result is positive in the stored triangle, and negative in its image.
FUNCTION int past_diagonal(const Operand* operand, int outer, int depth) {
  return operand->mirror.side * (operand->mirror.outer + outer - operand->mirror.depth - depth);
}

FUNCTION global const stored* mirrored_address(const Operand* operand, int outer, int depth) {
  const uint2 place = (uint2)(operand->mirror.outer + outer, operand->mirror.depth + depth);
  const uint2 at = past_diagonal(operand, outer, depth) < 0 ? place.yx : place;
  return operand->first + at.x * operand->outer_stride + at.y * operand->depth_stride;
}

// These two are free of branches at run time, because they run between the products.
FUNCTION bool is_conjugated_image(const Operand* operand, int outer, int depth) {
  return operand->is_mirrored && (past_diagonal(operand, outer, depth) & -operand->mirror.is_hermitian) < 0;
}

FUNCTION bool is_real_element(const Operand* operand, int outer, int depth) {
  return operand->is_mirrored && (past_diagonal(operand, outer, depth) | !operand->mirror.is_hermitian) == 0;
}

// Steps that do not cross the diagonal are read like those of a dense matrix, with this stride between its lines.
FUNCTION long line_stride(const Operand* operand) { return max(operand->outer_stride, operand->depth_stride); }

FUNCTION bool crosses_diagonal(const Operand* operand, int tile_extent, int start) {
  return operand->is_mirrored &&
         (past_diagonal(operand, tile_extent - 1, start) < 0) != (past_diagonal(operand, 0, start + TILE_K - 1) < 0);
}

FUNCTION bool lies_along_depth(const Operand* operand, int start) {
  return (past_diagonal(operand, 0, start) < 0) == (operand->outer_stride == 1);
}

// A tile's steps fall into those that cross the diagonal, and a dense part in each orientation.
typedef enum { ALONG_OUTER, CROSSING, ALONG_DEPTH } MirrorPart;

// Returns the first step of the part (x), and the one after its last (y).
FUNCTION int2 steps_of_part(const Operand* operand, int tile_extent, int depth, MirrorPart which) {
  const int corner = operand->mirror.outer - operand->mirror.depth;
  const int2 crossing = clamp((int2)(corner, corner + tile_extent + TILE_K - 1) & -TILE_K, 0, depth);
  const bool is_before = lies_along_depth(operand, corner - 1) == (which == ALONG_DEPTH);
  return which == CROSSING ? crossing : is_before ? (int2)(0, crossing.x) : (int2)(crossing.y, depth);
}

// Returns either operand from the part's first step on.
FUNCTION Operand part_of(Operand whole, MirrorPart which, int start) {
  Operand part = whole;
  part.mirror.depth += start;
  if (!whole.is_mirrored) part.first += start * whole.depth_stride;
  if (whole.is_mirrored && which != CROSSING) {
    part.first = mirrored_address(&whole, 0, start);
    part.outer_stride = which == ALONG_DEPTH ? line_stride(&whole) : 1;
    part.depth_stride = which == ALONG_DEPTH ? 1 : line_stride(&whole);
    part.conjugated ^= is_conjugated_image(&whole, 0, start);
    part.is_mirrored = false;
  }
  return part;
}
