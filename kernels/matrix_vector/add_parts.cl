// Computes y = alpha (the sum of the columns of `parts`) + beta y, which finishes a product that was split along x.
KERNEL void add_parts(element alpha, global const element* parts_data, View parts_batch, element beta,
                      global written* y_data, View y_batch, BATCH_LISTS) {
  const View parts = batch_item(parts_batch);
  const long i = get_global_id(0);
  if (i >= parts.rows) return;
  element sum = ZERO;
  for (long part = 0; part < parts.cols; ++part) sum += parts_data[strided_position(parts, i, part)];
  update_element(y_data, batch_item(y_batch), i, 0, scale(alpha, sum), beta);
}
