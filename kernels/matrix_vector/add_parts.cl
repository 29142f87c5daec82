// Computes y = alpha (the sum of the columns of `parts`) + beta y, which finishes a product that was split along x.
// A work-group takes PART_ROWS rows, and SLICES work-items share each.
#define SLICES (GROUP_SIZE / PART_ROWS)
#define IN_FLIGHT 8

KERNEL void add_parts(element alpha, global const element* parts_data, View parts_batch, element beta,
                      global written* y_data, View y_batch, BATCH_LISTS) {
  local element sums[GROUP_SIZE];
  const View parts = batch_item(parts_batch);
  const int id = get_local_id(0);
  const long i = get_group_id(0) * PART_ROWS + id % PART_ROWS;
  element sum = ZERO;
  for (long first = id / PART_ROWS; i < parts.rows && first < parts.cols; first += IN_FLIGHT * SLICES) {
    UNROLLED for (int u = 0; u < IN_FLIGHT; ++u) {
      sum += first + u * SLICES < parts.cols ? parts_data[strided_position(parts, i, first + u * SLICES)] : ZERO;
    }
  }
  sums[id] = sum;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  if (id >= PART_ROWS || i >= parts.rows) return;
  UNROLLED for (int slice = 1; slice < SLICES; ++slice) sum += sums[id + slice * PART_ROWS];
  update_element(y_data, batch_item(y_batch), i, 0, scale(alpha, sum), beta);
}
