// A Buffer owns an array on a device, for a program that does not use OpenCL itself.
#pragma once

#include <memory>
#include <ranges>
#include <span>
#include <string>

#include "ballast/cpp/handle.hpp"

namespace ballast {

// It is an Array, so routines take it and `buffer + offset` alike. Copies share the memory, and the last releases it.
template <class T>
class Buffer : public Array<T> {
 public:
  // Makes `size` zeros for calls on the handle's queue. If that fails, `made` says why, and the array is null.
  Buffer(const Handle& device, Index size) : Buffer(std::make_shared<Owner>(device, size)) {}
  // Makes a copy of `elements`.
  Buffer(const Handle& device, std::span<const T> elements) : Buffer(device, std::ssize(elements)) {
    owner_->made = write(elements);
  }

  [[nodiscard]] const Result& made() const { return owner_->made; }
  [[nodiscard]] Index size() const { return owner_->size; }

  // These two copy after the queue's earlier calls, from the element `first` on, and return when they have finished.
  Result write(std::span<const T> elements, Index first = 0) const {
    return copy(&ballast_device_extension::write, elements, first);
  }
  Result read(std::span<T> elements, Index first = 0) const {
    return copy(&ballast_device_extension::read, elements, first);
  }

 private:
  struct Owner {
    Owner(Handle handle, Index elements) : device(std::move(handle)), size(elements) {
      made = size < 0 || size > INT64_MAX / bytes_of(type_of<T>)
                 ? Result(Status::invalid, "a buffer cannot have " + std::to_string(size) + " elements")
                 : device.ask_device(&ballast_device_extension::allocate, device.queue(), size * sizeof(T), &memory);
    }
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() { static_cast<void>(device.ask_device(&ballast_device_extension::release, memory)); }

    Handle device;
    Index size;
    void* memory = nullptr;
    Result made;
  };

  explicit Buffer(std::shared_ptr<Owner> owner)
      : Array<T>(static_cast<_cl_mem*>(owner->memory), 0), owner_(std::move(owner)) {}

  template <class Function, class Element>
  Result copy(Function function, std::span<Element> elements, Index first) const {
    if (!made()) return made();
    if (first < 0 || first > size() - std::ssize(elements)) {
      return {Status::invalid, "a buffer of " + std::to_string(size()) + " elements does not have " +
                                   std::to_string(elements.size()) + " from element " + std::to_string(first) + " on"};
    }
    const Handle& device = owner_->device;
    return device.ask_device(function, device.queue(), owner_->memory, first * sizeof(T), elements.size_bytes(),
                             elements.data());
  }

  std::shared_ptr<Owner> owner_;
};

template <std::ranges::contiguous_range Elements>
Buffer(const Handle&, const Elements&) -> Buffer<std::ranges::range_value_t<Elements>>;

}  // namespace ballast
