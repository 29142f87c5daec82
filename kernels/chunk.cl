// WIDTH neighbouring elements, moved by one instruction. They hold CHUNK_REALS real numbers.
// With CHUNKS_ALIGNED the plan has made sure that each chunk lies at a multiple of its size.
#if WIDTH == 1
typedef element chunk_vector;
#else
typedef PASTE(REAL, CHUNK_REALS) chunk_vector;
#endif

typedef union {
  chunk_vector whole;
  element at[WIDTH];
} Chunk;

FUNCTION Chunk zero_chunk(void) {
  Chunk chunk;
  chunk.whole = (chunk_vector)((real)0);
  return chunk;
}

FUNCTION Chunk load_chunk(global const element* first) {
  Chunk chunk;
#if WIDTH == 1 || CHUNKS_ALIGNED
  chunk.whole = *(global const chunk_vector*)first;
#else
  for (int w = 0; w < WIDTH; ++w) chunk.at[w] = first[w];
#endif
  return chunk;
}

// The first `count` elements of a chunk, then zeros.
FUNCTION Chunk load_chunk_part(global const element* first, int count) {
  if (count == WIDTH) return load_chunk(first);
  Chunk chunk;
  UNROLLED for (int w = 0; w < WIDTH; ++w) chunk.at[w] = w < count ? first[w] : ZERO;
  return chunk;
}

FUNCTION void store_chunk(global element* first, Chunk chunk) {
#if WIDTH == 1 || CHUNKS_ALIGNED
  *(global chunk_vector*)first = chunk.whole;
#else
  for (int w = 0; w < WIDTH; ++w) first[w] = chunk.at[w];
#endif
}
