// Follows the definition of a Stage. Through a Lane, which the test adds to the Workspace, the lanes of a warp see each
// other's operands.
typedef struct {
  stored a[HALF_FORMAT ? 16 : 1], b[HALF_FORMAT ? 16 : 1];
} Lane;

// Each vendor's instruction for bytes has two adjacent steps of k where the one for halves has one.
FUNCTION element product_of(stored a, stored b) {
#ifdef BYTE_PAIRS
  return as_char2(a).x * as_char2(b).x + as_char2(a).y * as_char2(b).y;
#else
  return widen(a) * widen(b);
#endif
}
