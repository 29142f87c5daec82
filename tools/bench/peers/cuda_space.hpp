#pragma once

#include "core/error.hpp"
#include "tools/trial/opencl_space.hpp"

namespace ballast::tools {

// Every function of the CUDA driver and of cuBLAS returns 0 for success.
template <class... Arguments>
void call_cuda(const SharedLibrary& library, const std::string& name, Arguments... arguments) {
  const int status = library.function<int(Arguments...)>(name)(arguments...);
  if (status != 0) throw Error(Status::failed, "{} gave status {}", name, status);
}

class CudaSpace final : public Space {
 public:
  explicit CudaSpace(const std::optional<DeviceUuid>& uuid) {
    int count = 0;
    call_cuda(driver_, "cuInit", 0U);
    call_cuda(driver_, "cuDeviceGetCount", &count);
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      int device = 0;
      DeviceUuid candidate{};
      call_cuda(driver_, "cuDeviceGet", &device, ordinal);
      call_cuda(driver_, "cuDeviceGetUuid_v2", &candidate, device);
      if (candidate != uuid) continue;
      void* context = nullptr;
      call_cuda(driver_, "cuDevicePrimaryCtxRetain", &context, device);
      call_cuda(driver_, "cuCtxSetCurrent", context);
      return;
    }
    throw Error(Status::unsupported, "the selected device is not a CUDA device");
  }
  ~CudaSpace() override { release_all(); }

  void write(void* buffer, Index offset, std::span<const std::byte> bytes) override {
    call_cuda(driver_, "cuMemcpyHtoD_v2", at(buffer, offset), bytes.data(), bytes.size());
  }
  void read(void* buffer, Index offset, std::span<std::byte> bytes) override {
    call_cuda(driver_, "cuMemcpyDtoH_v2", bytes.data(), at(buffer, offset), bytes.size());
  }
  void repeat(void* buffer, Index offset, Index bytes) override {
    call_cuda(driver_, "cuMemcpyDtoD_v2", at(buffer, offset), buffer, bytes);
  }
  void finish() override {
    if (const int status = synchronize_(); status != 0) throw Error(Status::failed, "CUDA error {}", status);
  }

 private:
  static std::byte* at(void* buffer, Index offset) { return static_cast<std::byte*>(buffer) + offset; }

  void* allocate(Index bytes) override {
    void* buffer = nullptr;
    call_cuda(driver_, "cuMemAlloc_v2", &buffer, bytes);
    return buffer;
  }
  void release(void* buffer) override { free_(buffer); }

  SharedLibrary driver_{KnownLibrary::cuda};
  int (*synchronize_)() = driver_.function<int()>("cuCtxSynchronize");
  int (*free_)(void*) = driver_.function<int(void*)>("cuMemFree_v2");
};

}  // namespace ballast::tools
