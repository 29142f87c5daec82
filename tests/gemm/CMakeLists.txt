ballast_library(ballast_gemm_rig SOURCES on_device.cpp products.cpp PUBLIC ballast_fault_layer ballast_test_device)

ballast_test(gemm_test SOURCES kernels_test.cpp plan_test.cpp self_check_test.cpp LIBRARIES ballast_gemm_rig)
