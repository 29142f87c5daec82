// Adds the slices' products in a fixed order. The grid is elements x 1 x batch.
kernel void gemm_add_slices(element alpha, element beta, global written* c_data, OutputLayout c,
                            global const element* products, long column_stride, int slices, BATCH_LISTS) {
  const long index = get_global_id(0);
  const long item = get_global_id(2);
  const Output block = output_block(alpha, beta, c_data, c, batch_lists, item, index % c.m, index / c.m, 1, 1);
  if (!is_output(&block, 0, 0)) return;
  const long slice_stride = column_stride * c.n;
  products += item * slices * slice_stride + index / c.m * column_stride + index % c.m;
  element sum = 0;
#pragma unroll 16
  for (int slice = 0; slice < slices; slice++) sum += products[slice * slice_stride];
  store_sum(&block, 0, 0, sum, load_old(&block, 0, 0));
}
