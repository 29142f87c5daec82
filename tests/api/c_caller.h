/* Calls made from C, to show that ballast.h is C. */
#ifndef BALLAST_TESTS_C_CALLER_H
#define BALLAST_TESTS_C_CALLER_H

#include "ballast/ballast.h"

#ifdef __cplusplus
extern "C" {
#endif

/* result = (1 + 2i) [1 i] [3 4i]^H, through zgemm on C's own complex type. */
ballast_status complex_product_from_c(ballast_handle* handle, void* result);

#ifdef __cplusplus
}
#endif

#endif
