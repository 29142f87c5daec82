// Adds the slices' products in a fixed order. Their columns are padded to whole runs of 16 bytes. A work-group takes
// `lanes` runs, and its other work-items share the slices of those. The grid is such groups x 1 x batch.
#define RUN (16 / (int)sizeof(element))
#define IN_FLIGHT 8

typedef union {
  uint4 whole;
  element at[RUN];
} Run;

kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void gemm_add_slices(element alpha, element beta,
                                                                                 global written* c_data, OutputLayout c,
                                                                                 global const element* products,
                                                                                 long column_stride, int slices,
                                                                                 int lanes, BATCH_LISTS) {
  local element shares[THREADS][RUN];
  const int id = get_local_id(0), shift = popcount(lanes - 1), sharer = id >> shift, sharers = THREADS >> shift;
  const long index = (get_group_id(0) * lanes + (id & (lanes - 1))) * RUN, column = index / column_stride;
  const long item = get_group_id(2), slice_stride = column_stride * c.n;
  const Output block =
      output_block(alpha, beta, c_data, c, batch_lists, item, index - column * column_stride, column, RUN, 1);
  const bool exists = column < c.n && !misses_triangle(&block);
  products += item * slices * slice_stride + index;
  element sums[RUN], old[RUN];
  EACH(e, RUN) sums[e] = 0, old[e] = sharer == 0 ? load_old(&block, e, 0) : from_real(0);
  for (int first = exists ? sharer : slices; first < slices; first += IN_FLIGHT * sharers) {
    Run runs[IN_FLIGHT];
    EACH(s, IN_FLIGHT) {
      const int slice = first + s * sharers;
      runs[s].whole = slice < slices ? *(global const uint4*)(products + slice * slice_stride) : (uint4)0;
    }
    EACH(s, IN_FLIGHT) EACH(e, RUN) sums[e] += runs[s].at[e];
  }
  if (sharer > 0) EACH(e, RUN) shares[id][e] = sums[e];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (sharer > 0) return;
  for (int other = id + lanes; other < THREADS; other += lanes) EACH(e, RUN) sums[e] += shares[other][e];
  EACH(e, RUN) store_sum(&block, e, 0, sums[e], old[e]);
}
