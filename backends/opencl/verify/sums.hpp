// The device's part in a verification: sums in twice the operands' precision, of which only vectors come back.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "backends/opencl/device/device.hpp"

namespace ballast::opencl {

Program verifier_program(Type type);

struct Sum {
  Scalar value;
  double size = 0;     // the sum of the terms' magnitudes, |real| + |imag|, rounded up
  double largest = 0;  // of the elements that were read
};

// A matrix in a device buffer, in full storage.
struct Factor {
  View view;
  bool is_output = false;  // an output is zero outside its stored triangle, whatever its structure
};

// A vector to multiply by, and the weights that stand for its magnitudes in a sum's size.
struct Probe {
  std::vector<Scalar> values;
  std::vector<double> weights;
};

using Place = std::array<Index, 2>;  // a row and a column

// Every function waits for its result, and throws an Error if a kernel does not build or did not run.
class Sums {
 public:
  // `least` is added to the magnitude of every element.
  Sums(Device& device, Sequence& sequence, Type type, double least);

  // Each row of `matrix` times the probe.
  std::vector<Sum> project(const Factor& matrix, const Probe& probe);
  // Each row of one triangle of `left` `right` times `x`. The weights go with the columns of `left`.
  std::vector<Sum> project_triangle(const View& left, const View& right, std::span<const Scalar> x,
                                    std::span<const double> weights, bool upper, bool with_diagonal);
  // Elements of `left` `right`.
  std::vector<Sum> sample(const View& left, const View& right, std::span<const Place> places);
  std::vector<Sum> pick(const Factor& matrix, std::span<const Place> places);

 private:
  View borrow(Index bytes);
  View upload(std::span<const std::byte> bytes);
  View upload_values(std::span<const Scalar> values);
  View upload_weights(std::span<const double> weights);
  void launch(std::string_view kernel, Index items, std::vector<Argument> arguments);
  // Runs a kernel that makes `count` sums of `length` terms each.
  std::vector<Sum> add_up(std::string_view kernel, Index count, Index length, std::initializer_list<Argument> operands);

  Device& device_;
  Sequence& sequence_;
  Type type_;
  double least_;
  Program program_;
  std::vector<BufferPool::Lease> borrowed_;  // until the next result is back
};

}  // namespace ballast::opencl
