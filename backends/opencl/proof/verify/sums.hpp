// This is the device's part of a verification. It sums in twice the operands' precision, and reads back only vectors.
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
  double size = 0;     // This is the sum of the terms' magnitudes, |real| + |imag|, rounded up.
  double largest = 0;  // This is the largest magnitude of an element that was read.
  double spread = 0;   // Rounding moves a projection on random signs by at most this.
};

// Refers to a matrix in a device buffer, in full storage.
struct Factor {
  View view;
  bool is_output = false;  // An output counts as zero outside its stored triangle, whatever its structure.
};

// Holds a vector on the device, and the weights that replace its magnitudes when a sum's size is computed.
struct Probe {
  SharedBlock values;
  SharedBlock weights;
};

// Waits for sums to reach the host. Throws an Error if their kernels did not run.
using Fetch = std::function<std::vector<Sum>()>;

struct Enqueued {
  Fetch fetch;
  Probe probe;  // This holds the sums, with their spreads as weights. Non-finite sums become zero.
};

using Place = std::array<Index, 2>;  // A place is a row and a column.

// Holds a list of places in a device buffer.
struct Places {
  SharedBlock block;
  Index count;
};

// Enqueues the verifier's kernels. No function waits, so that the device never stands idle for the host. Each throws an
// Error if a kernel does not build.
class Sums {
 public:
  // `least` is added to the magnitude of every element. A sum is off by at most `own_rounding` times its size.
  Sums(Device& device, Sequence& sequence, Type type, double least, double own_rounding,
       std::pmr::memory_resource& staging);

  // Uploads `count` signs: +1 for each clear bit and -1 for each set bit.
  Probe upload_signs(std::span<const std::uint64_t> bits, Index count);
  Places upload_places(std::span<const Place> places);

  // Multiplies each row of `matrix` by the probe. The spreads allow for a relative error of `rounding` in each element.
  Enqueued project(const Factor& matrix, const Probe& probe, double rounding = 0);
  // Multiplies each row of one triangle of left * right by `signs`. `inner` is the projection of `right`.
  Fetch project_triangle(const View& left, const View& right, const Probe& signs, const Probe& inner, bool upper,
                         bool with_diagonal);
  // Computes the elements of left * right at `places`.
  Fetch sample(const View& left, const View& right, const Places& places);
  Fetch pick(const Factor& matrix, const Places& places);

 private:
  // Owns host memory for a transfer. The destructor waits for the command that uses it.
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
  Type type_;  // The sums are computed in this type.
  double least_;
  double own_rounding_;
  std::pmr::memory_resource& staging_;
  Program program_;
  std::vector<SharedBlock> in_use_;  // The kernels that are being enqueued use these blocks.
  std::list<Transfer> transfers_;
};

}  // namespace ballast::opencl
