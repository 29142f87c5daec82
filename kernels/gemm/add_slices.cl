// Adds the slices' products in a fixed order. The grid is elements x 1 x batch.
kernel void gemm_add_slices(OUTPUT_ARGUMENTS, global const element* products, long column_stride, int slices,
                            BATCH_LISTS) {
  const long index = get_global_id(0);
  const long item = get_global_id(2);
  const Output block = OUTPUT_BLOCK(item, index % m, index / m, 1, 1);
  if (!is_output(&block, 0, 0)) return;
  const long slice_stride = column_stride * n;
  products += item * slices * slice_stride + index / m * column_stride + index % m;
  element sum = 0;
#pragma unroll 16
  for (int slice = 0; slice < slices; slice++) sum += products[slice * slice_stride];
  store_sum(&block, 0, 0, sum, load_old(&block, 0, 0));
}
