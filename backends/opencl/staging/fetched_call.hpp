#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// A call with its device operands brought to host memory, for the CPU. It borrows nothing from the call but its host
// operands, and no function waits.
class FetchedCall {
 public:
  // Whether `write_back` comes after the CPU has computed, or is enqueued ahead of that, behind an event.
  enum class Writing { afterwards, ahead };

  FetchedCall(const Call& call, Writing writing);
  FetchedCall(const FetchedCall&) = delete;
  FetchedCall& operator=(const FetchedCall&) = delete;

  // This object must last until these commands have ended.
  void fetch(Sequence& sequence);
  // Its operands are there once the commands of `fetch` have ended.
  [[nodiscard]] const Call& on_host() const { return on_host_; }
  void write_back(Sequence& sequence) const;

 private:
  // The footprint of a device operand.
  struct Image {
    View original;
    View* on_host;
    Range range;
    bool is_read;
    bool is_written;
    // One of these two holds it. The buffer is mapped, and the device copies between it and the caller's.
    std::unique_ptr<std::byte[]> memory{};
    compute::buffer buffer{};

    [[nodiscard]] Index bytes() const { return range.size() * bytes_of(original.type); }
  };

  void add_image(View& view, bool is_read, bool is_written, Writing writing);
  void write_directly(const Image& image, Sequence& sequence) const;

  Call on_host_;
  std::vector<std::vector<Index>> places_;
  std::vector<Image> images_;
};

}  // namespace ballast::opencl
