#pragma once

#include <CL/cl.h>

#include <optional>

#include "tools/support/opened_backend.hpp"
#include "tools/support/shared_library.hpp"
#include "tools/trial/space.hpp"

namespace ballast::tools {

using DeviceUuid = std::array<std::byte, 16>;

// Keeps buffers in the OpenCL plugin's own context, which any other opened backend treats as a caller's context. The
// ICD loader is loaded at run time, so that the command can start without one.
class OpenclSpace final : public Space {
 public:
  // The backend must outlive the space.
  explicit OpenclSpace(const OpenedBackend& backend);
  ~OpenclSpace() override;

  [[nodiscard]] cl_command_queue queue() const { return queue_; }
  [[nodiscard]] const ballast_queue* abi_queue() const { return &abi_queue_; }
  [[nodiscard]] std::optional<DeviceUuid> uuid() const;

  void write(void* buffer, Index offset, std::span<const std::byte> bytes) override;
  void read(void* buffer, Index offset, std::span<std::byte> bytes) override;
  void repeat(void* buffer, Index offset, Index bytes) override;
  void finish() override;

 private:
  void* allocate(Index bytes) override;
  void release(void* buffer) override;
  template <class Handle>
  [[nodiscard]] Handle queue_info(cl_command_queue_info what) const;

  SharedLibrary loader_{KnownLibrary::opencl_loader};
  decltype(clFinish)* finish_;  // It is looked up once, because calls to it are timed.
  cl_command_queue queue_;
  ballast_queue abi_queue_{.size = sizeof(ballast_queue), .queue = queue_};
};

}  // namespace ballast::tools
