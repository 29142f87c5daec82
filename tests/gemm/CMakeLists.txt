ballast_test(gemm_test SOURCES products.cpp on_device.cpp kernels_test.cpp plan_test.cpp self_check_test.cpp
  LIBRARIES ballast_fault_layer ballast_test_device)
