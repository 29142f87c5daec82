#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// Brings a call's device operands to host memory, so that the CPU can compute it. It keeps no pointer into the call
// except to its host operands, and no function waits.
class FetchedCall {
 public:
  // Says whether `store` is called after the CPU has computed, or is enqueued earlier behind an event.
  enum class Writing { afterwards, ahead };

  FetchedCall(const Call& call, Writing writing);
  FetchedCall(const FetchedCall&) = delete;
  FetchedCall& operator=(const FetchedCall&) = delete;

  // Enqueues the reads and maps. This object must live until those commands have ended.
  void fetch(Sequence& sequence);
  // Returns the call on host memory. Its operands and scalars are valid once the commands of `fetch` have ended.
  [[nodiscard]] Call on_host() const;
  // Enqueues `unmap` and then `store`. The caller's buffers are untouched until `store`.
  void write_back(Sequence& sequence) const;
  void unmap(Sequence& sequence) const;
  void store(Sequence& sequence) const;

 private:
  // Holds the host copy of a device operand, from its first to its last stored element.
  struct Image {
    View original;
    View* on_host;
    Range range;
    bool is_read;
    bool is_written;
    // One of these two holds the copy. The buffer is mapped, and the device copies between it and the caller's.
    std::unique_ptr<std::byte[]> memory{};
    compute::buffer buffer{};

    [[nodiscard]] Index bytes() const { return range.size() * bytes_of(original.type); }
  };

  void add_image(View& view, bool is_read, bool is_written, Writing writing);
  void write_directly(const Image& image, Sequence& sequence) const;

  Call on_host_;
  View alpha_times_, beta_times_;
  std::vector<std::vector<Index>> places_;
  std::vector<Image> images_;
};

// Waits for the numbers that a call takes from buffers, and returns the call with them multiplied into its scalars.
Call with_numbers_fetched(Call call);

}  // namespace ballast::opencl
