#include "core/device_table.hpp"

#include "core/backend.hpp"
#include "core/error.hpp"
#include "core/read_call.hpp"

namespace ballast {
namespace {

DeviceBackend& device_of(ballast_backend* handle) {
  DeviceBackend* const device = opened(handle).device();
  if (device == nullptr) throw Error(Status::unsupported, "this backend has no OpenCL device");
  return *device;
}

template <class T>
T* given(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw Error(Status::invalid, "{} is null", name);
  return pointer;
}

}  // namespace

constexpr ballast_device_extension device_table{
    .size = sizeof(ballast_device_extension),
    .reserved = 0,
    .open_queue =
        [](ballast_backend* handle, void** queue) {
          return guarded([&] {
            *given(queue, "the place for the queue") = nullptr;
            *queue = device_of(handle).open_queue();
          });
        },
    .close_queue =
        [](ballast_backend* handle, void* queue) {
          return guarded([&] {
            if (queue != nullptr) device_of(handle).close_queue(queue);
          });
        },
    .finish = [](ballast_backend* handle,
                 void* queue) { return guarded([&] { device_of(handle).finish(given(queue, "the queue")); }); },
    .allocate =
        [](ballast_backend* handle, void* queue, std::uint64_t bytes, void** buffer) {
          return guarded([&] {
            *given(buffer, "the place for the buffer") = nullptr;
            *buffer = device_of(handle).allocate(given(queue, "the queue"), bytes);
          });
        },
    .release =
        [](ballast_backend* handle, void* buffer) {
          return guarded([&] {
            if (buffer != nullptr) device_of(handle).release(buffer);
          });
        },
    .write =
        [](ballast_backend* handle, void* queue, void* buffer, std::uint64_t offset, std::uint64_t bytes,
           const void* from) {
          return guarded([&] {
            if (bytes == 0) return;
            device_of(handle).write(given(queue, "the queue"), given(buffer, "the buffer"), offset,
                                    {static_cast<const std::byte*>(given(from, "the source")), bytes});
          });
        },
    .read =
        [](ballast_backend* handle, void* queue, void* buffer, std::uint64_t offset, std::uint64_t bytes, void* to) {
          return guarded([&] {
            if (bytes == 0) return;
            device_of(handle).read(given(queue, "the queue"), given(buffer, "the buffer"), offset,
                                   {static_cast<std::byte*>(given(to, "the destination")), bytes});
          });
        },
    .prepare = [](ballast_backend* handle,
                  const ballast_call* call) { return guarded([&] { device_of(handle).prepare(read_call(call)); }); }};

}  // namespace ballast
