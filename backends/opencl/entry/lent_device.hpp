// This implements the extension through which a host without OpenCL of its own gets queues and buffers.
#pragma once

#include "backends/opencl/entry/engines.hpp"
#include "core/backend.hpp"

namespace ballast::opencl {

class LentDevice final : public DeviceBackend {
 public:
  explicit LentDevice(Engines& engines) : engines_(engines) {}

  void* open_queue() override;
  void close_queue(void* queue) override;
  void finish(void* queue) override;
  void* allocate(void* queue, std::uint64_t bytes) override;
  void release(void* buffer) override;
  void write(void* queue, void* buffer, std::uint64_t offset, std::span<const std::byte> from) override;
  void read(void* queue, void* buffer, std::uint64_t offset, std::span<std::byte> to) override;
  void prepare(const Call& call) override;

 private:
  Engines& engines_;
};

}  // namespace ballast::opencl
