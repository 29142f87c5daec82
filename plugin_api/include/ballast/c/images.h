/* These routines slide a window over images, which are stored channel after channel, and a channel line after line.
 * Include ballast.h, not this file. */

/* patches[channel][window's line][window's column][position] = the pixel under that element of the window */
BALLAST_EXPORT ballast_status ballast_sim2col(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const float* image, float* patches);
BALLAST_EXPORT ballast_status ballast_dim2col(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const double* image, double* patches);
BALLAST_EXPORT ballast_status ballast_cim2col(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* image, void* patches);
BALLAST_EXPORT ballast_status ballast_zim2col(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* image, void* patches);
BALLAST_EXPORT ballast_status ballast_him2col(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* image, void* patches);
BALLAST_EXPORT ballast_status ballast_bim2col(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* image, void* patches);
BALLAST_EXPORT ballast_status ballast_cl_sim2col(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array image,
                                                 ballast_array patches);
BALLAST_EXPORT ballast_status ballast_cl_dim2col(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array image,
                                                 ballast_array patches);
BALLAST_EXPORT ballast_status ballast_cl_cim2col(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array image,
                                                 ballast_array patches);
BALLAST_EXPORT ballast_status ballast_cl_zim2col(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array image,
                                                 ballast_array patches);
BALLAST_EXPORT ballast_status ballast_cl_him2col(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array image,
                                                 ballast_array patches);
BALLAST_EXPORT ballast_status ballast_cl_bim2col(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array image,
                                                 ballast_array patches);

/* This adds each element of such patches to its pixel. */
BALLAST_EXPORT ballast_status ballast_scol2im(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const float* patches, float* image);
BALLAST_EXPORT ballast_status ballast_dcol2im(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const double* patches, double* image);
BALLAST_EXPORT ballast_status ballast_ccol2im(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* patches, void* image);
BALLAST_EXPORT ballast_status ballast_zcol2im(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* patches, void* image);
BALLAST_EXPORT ballast_status ballast_hcol2im(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* patches, void* image);
BALLAST_EXPORT ballast_status ballast_bcol2im(ballast_handle* handle, ballast_window window, int64_t channels,
                                              const void* patches, void* image);
BALLAST_EXPORT ballast_status ballast_cl_scol2im(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array patches,
                                                 ballast_array image);
BALLAST_EXPORT ballast_status ballast_cl_dcol2im(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array patches,
                                                 ballast_array image);
BALLAST_EXPORT ballast_status ballast_cl_ccol2im(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array patches,
                                                 ballast_array image);
BALLAST_EXPORT ballast_status ballast_cl_zcol2im(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array patches,
                                                 ballast_array image);
BALLAST_EXPORT ballast_status ballast_cl_hcol2im(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array patches,
                                                 ballast_array image);
BALLAST_EXPORT ballast_status ballast_cl_bcol2im(ballast_handle* handle, const ballast_queue* queue,
                                                 ballast_window window, int64_t channels, ballast_array patches,
                                                 ballast_array image);

/* results[image][filter][position] = the sum of filters[filter][channel][line][column] times the pixels under them */
BALLAST_EXPORT ballast_status ballast_sconvgemm(ballast_handle* handle, ballast_window window, int64_t channels,
                                                int64_t filter_count, int64_t image_count, const float* images,
                                                const float* filters, float* results);
BALLAST_EXPORT ballast_status ballast_dconvgemm(ballast_handle* handle, ballast_window window, int64_t channels,
                                                int64_t filter_count, int64_t image_count, const double* images,
                                                const double* filters, double* results);
BALLAST_EXPORT ballast_status ballast_cconvgemm(ballast_handle* handle, ballast_window window, int64_t channels,
                                                int64_t filter_count, int64_t image_count, const void* images,
                                                const void* filters, void* results);
BALLAST_EXPORT ballast_status ballast_zconvgemm(ballast_handle* handle, ballast_window window, int64_t channels,
                                                int64_t filter_count, int64_t image_count, const void* images,
                                                const void* filters, void* results);
BALLAST_EXPORT ballast_status ballast_hconvgemm(ballast_handle* handle, ballast_window window, int64_t channels,
                                                int64_t filter_count, int64_t image_count, const void* images,
                                                const void* filters, void* results);
BALLAST_EXPORT ballast_status ballast_bconvgemm(ballast_handle* handle, ballast_window window, int64_t channels,
                                                int64_t filter_count, int64_t image_count, const void* images,
                                                const void* filters, void* results);
BALLAST_EXPORT ballast_status ballast_cl_sconvgemm(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_window window, int64_t channels, int64_t filter_count,
                                                   int64_t image_count, ballast_array images, ballast_array filters,
                                                   ballast_array results);
BALLAST_EXPORT ballast_status ballast_cl_dconvgemm(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_window window, int64_t channels, int64_t filter_count,
                                                   int64_t image_count, ballast_array images, ballast_array filters,
                                                   ballast_array results);
BALLAST_EXPORT ballast_status ballast_cl_cconvgemm(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_window window, int64_t channels, int64_t filter_count,
                                                   int64_t image_count, ballast_array images, ballast_array filters,
                                                   ballast_array results);
BALLAST_EXPORT ballast_status ballast_cl_zconvgemm(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_window window, int64_t channels, int64_t filter_count,
                                                   int64_t image_count, ballast_array images, ballast_array filters,
                                                   ballast_array results);
BALLAST_EXPORT ballast_status ballast_cl_hconvgemm(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_window window, int64_t channels, int64_t filter_count,
                                                   int64_t image_count, ballast_array images, ballast_array filters,
                                                   ballast_array results);
BALLAST_EXPORT ballast_status ballast_cl_bconvgemm(ballast_handle* handle, const ballast_queue* queue,
                                                   ballast_window window, int64_t channels, int64_t filter_count,
                                                   int64_t image_count, ballast_array images, ballast_array filters,
                                                   ballast_array results);
