// A chunk is WIDTH contiguous elements that one instruction loads or stores. It holds CHUNK_REALS real numbers.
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

// These types hold a chunk in its storage format, before it is widened.
#if WIDTH == 1
typedef stored stored_vector;
#elif HALF_FORMAT
typedef PASTE(ushort, WIDTH) stored_vector;
#else
typedef chunk_vector stored_vector;
#endif

typedef union {
  stored_vector whole;
  stored at[WIDTH];
} StoredChunk;

FUNCTION Chunk zero_chunk(void) {
  Chunk chunk;
  chunk.whole = (chunk_vector)((real)0);
  return chunk;
}

FUNCTION Chunk load_chunk(global const stored* first) {
  Chunk chunk;
#if WIDTH == 1 || CHUNKS_ALIGNED
  StoredChunk loaded;
  loaded.whole = *(global const stored_vector*)first;
  UNROLLED for (int w = 0; w < WIDTH; ++w) chunk.at[w] = widen(loaded.at[w]);
#else
  for (int w = 0; w < WIDTH; ++w) chunk.at[w] = widen(first[w]);
#endif
  return chunk;
}

// Loads the first `count` elements of a chunk, and fills the rest with zeros.
FUNCTION Chunk load_chunk_part(global const stored* first, int count) {
  if (count == WIDTH) return load_chunk(first);
  Chunk chunk;
  UNROLLED for (int w = 0; w < WIDTH; ++w) chunk.at[w] = w < count ? widen(first[w]) : ZERO;
  return chunk;
}

FUNCTION void store_chunk(global stored* first, Chunk chunk) {
#if WIDTH == 1 || CHUNKS_ALIGNED
  StoredChunk rounded;
  UNROLLED for (int w = 0; w < WIDTH; ++w) rounded.at[w] = narrow(chunk.at[w]);
  *(global stored_vector*)first = rounded.whole;
#else
  for (int w = 0; w < WIDTH; ++w) first[w] = narrow(chunk.at[w]);
#endif
}
