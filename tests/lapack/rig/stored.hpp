#pragma once

#include <optional>

#include "tests/device/callers_device.hpp"
#include "tests/lapack/rig/dense.hpp"

namespace ballast::test {

enum class Place { host, host_by_rows, buffers, buffers_by_rows };
enum class Part { all, lower, upper };

// Holds an operand as a caller would, with an offset and padding. Whatever a routine must not read holds NaN, and
// `read` fails the test if any of it has changed.
class Stored {
 public:
  Stored(Type type, Place place, const Dense& values, Structure structure = Structure::general, Part part = Part::all,
         bool unit_diagonal = false);
  // Makes an output, which starts as NaN.
  Stored(Type type, Place place, Index rows, Index cols);
  Stored(const Stored&) = delete;
  Stored& operator=(const Stored&) = delete;

  operator View() const { return view_; }
  [[nodiscard]] const View& view() const { return view_; }
  // Elements that are not stored read as 0, and a unit diagonal as 1.
  Dense read();

 private:
  [[nodiscard]] bool holds(Index i, Index j) const;

  View view_;
  std::vector<std::byte> bytes_;
  std::optional<opencl::compute::buffer> buffer_;
};

}  // namespace ballast::test
