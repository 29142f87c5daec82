// A chunk is WIDTH contiguous elements that one instruction loads or stores. It holds CHUNK_REALS real numbers.
// With CHUNKS_ALIGNED the plan has made sure that each chunk lies at a multiple of its size.
// It is a plain array, because Rusticl 25 can read a struct that is returned within a loop before it is written.
typedef element Chunk[WIDTH];

// These types hold a chunk in its storage format, before it is widened.
#if WIDTH == 1
typedef stored stored_vector;
#elif HALF_FORMAT
typedef PASTE(ushort, WIDTH) stored_vector;
#else
typedef PASTE(REAL, CHUNK_REALS) stored_vector;
#endif

typedef union {
  stored_vector whole;
  stored at[WIDTH];
} StoredChunk;

FUNCTION void clear_chunk(Chunk chunk) { EACH(w, WIDTH) chunk[w] = ZERO; }

FUNCTION void load_chunk(Chunk chunk, global const stored* first) {
#if WIDTH == 1 || CHUNKS_ALIGNED
  StoredChunk loaded;
  loaded.whole = *(global const stored_vector*)first;
  EACH(w, WIDTH) chunk[w] = widen(loaded.at[w]);
#else
  for (int w = 0; w < WIDTH; ++w) chunk[w] = widen(first[w]);
#endif
}

FUNCTION void load_chunk_if(bool wanted, Chunk chunk, global const stored* first) {
  if (wanted) return load_chunk(chunk, first);
  clear_chunk(chunk);
}

// Loads the first `count` elements of a chunk, and fills the rest with zeros.
FUNCTION void load_chunk_part(Chunk chunk, global const stored* first, int count) {
  if (count == WIDTH) return load_chunk(chunk, first);
  EACH(w, WIDTH) chunk[w] = w < count ? widen(first[w]) : ZERO;
}

FUNCTION void store_chunk(global stored* first, const Chunk chunk) {
#if WIDTH == 1 || CHUNKS_ALIGNED
  StoredChunk rounded;
  EACH(w, WIDTH) rounded.at[w] = narrow(chunk[w]);
  *(global stored_vector*)first = rounded.whole;
#else
  for (int w = 0; w < WIDTH; ++w) first[w] = narrow(chunk[w]);
#endif
}
