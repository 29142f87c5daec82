// The device's part in a verification: sums in twice the operands' precision, of which only vectors come back.
#pragma once

#include <array>
#include <functional>
#include <list>
#include <memory_resource>
#include <span>
#include <vector>

#include "backends/opencl/driver/device.hpp"

namespace ballast::opencl {

Program verifier_program(Type type);

using SharedBlock = std::shared_ptr<BufferPool::Block>;

struct Sum {
  Scalar value;
  double size = 0;     // the sum of the terms' magnitudes, |real| + |imag|, rounded up
  double largest = 0;  // of the elements that were read
  double spread = 0;   // for a projection on random signs, how far rounding can move it
};

// A matrix in a device buffer, in full storage.
struct Factor {
  View view;
  bool is_output = false;  // an output is zero outside its stored triangle, whatever its structure
};

// A vector on the device, and the weights that stand for its magnitudes in a sum's size.
struct Probe {
  SharedBlock values;
  SharedBlock weights;
};

// Waits for sums to reach the host. Throws an Error if their kernels did not run.
using Fetch = std::function<std::vector<Sum>()>;

struct Enqueued {
  Fetch fetch;
  Probe probe;  // the sums, weighted by their spreads; zero where they are not finite
};

using Place = std::array<Index, 2>;  // a row and a column

// Places in a device buffer.
struct Places {
  SharedBlock block;
  Index count;
};

// No function waits, so that the device never stands idle for the host. Each throws an Error if a kernel does not
// build.
class Sums {
 public:
  // `least` is added to the magnitude of every element. A sum is off by at most `own_rounding` times its size.
  Sums(Device& device, Sequence& sequence, Type type, double least, double own_rounding,
       std::pmr::memory_resource& staging);

  // The signs are bits.
  Probe upload_signs(std::span<const std::uint64_t> bits, Index count);
  Places upload_places(std::span<const Place> places);

  // Each row of `matrix` times the probe. The spreads allow for elements that are off by `rounding` of their magnitude.
  Enqueued project(const Factor& matrix, const Probe& probe, double rounding = 0);
  // Each row of one triangle of `left` `right` times `signs`. `inner` is the projection of `right`.
  Fetch project_triangle(const View& left, const View& right, const Probe& signs, const Probe& inner, bool upper,
                         bool with_diagonal);
  // Elements of `left` `right`.
  Fetch sample(const View& left, const View& right, const Places& places);
  Fetch pick(const Factor& matrix, const Places& places);

 private:
  // Host memory that outlasts the command that uses it.
  struct Transfer {
    Transfer(std::pmr::memory_resource& source, std::size_t count)
        : owner(source), size(count), bytes(source.allocate(count)) {}
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer();

    std::pmr::memory_resource& owner;
    std::size_t size;
    void* bytes;
    compute::event done;
  };

  SharedBlock borrow(Index bytes);
  View use(const SharedBlock& block);
  template <class T>
  SharedBlock upload(std::span<const T> values);
  void launch(std::string_view kernel, Index items, const Arguments& arguments);
  // Runs a kernel that makes `count` sums of `length` terms each.
  template <class... Operands>
  Enqueued add_up(std::string_view kernel, Index count, Index length, const std::tuple<Operands...>& operands,
                  double rounding = 0);

  Device& device_;
  Sequence& sequence_;
  Type type_;  // of the sums
  double least_;
  double own_rounding_;
  std::pmr::memory_resource& staging_;
  Program program_;
  std::vector<SharedBlock> in_use_;  // by the sums that are being enqueued
  std::list<Transfer> transfers_;
};

}  // namespace ballast::opencl
