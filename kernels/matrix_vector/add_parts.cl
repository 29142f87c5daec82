// Computes y = alpha (the sum of the columns of `parts`) + beta y, which finishes a product that was split along x.
// A work-group takes `rows` rows, and its other work-items share the parts of those.
#define IN_FLIGHT 8

KERNEL void add_parts(int rows, element alpha, global const element* parts_data, View parts_batch, element beta,
                      global written* y_data, View y_batch, BATCH_LISTS) {
  local element sums[GROUP_SIZE];
  const View parts = batch_item(parts_batch);
  const int id = get_local_id(0), shift = popcount(rows - 1), sharers = GROUP_SIZE >> shift;
  const long i = get_group_id(0) * rows + (id & (rows - 1));
  element sum = ZERO;
  for (long first = id >> shift; i < parts.rows && first < parts.cols; first += IN_FLIGHT * sharers) {
    element terms[IN_FLIGHT];
    EACH(u, IN_FLIGHT) terms[u] = parts_data[strided_position(parts, i, min(first + u * sharers, parts.cols - 1))];
    EACH(u, IN_FLIGHT) sum += first + u * sharers < parts.cols ? terms[u] : ZERO;
  }
  sums[id] = sum;
  SYNCHRONIZE(CLK_LOCAL_MEM_FENCE);
  if (id >= rows || i >= parts.rows) return;
  for (int other = id + rows; other < GROUP_SIZE; other += rows) sum += sums[other];
  update_element(y_data, batch_item(y_batch), i, 0, scale(alpha, sum), beta);
}
