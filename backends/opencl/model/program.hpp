#pragma once

#include <boost/container/static_vector.hpp>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "backends/opencl/model/parameter_values.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Describes one OpenCL program by files of kernels/ and integer macros, so no other text can reach the compiler. Every
// launch makes one, so it allocates nothing: all names must be string literals, and text is put together only to build.
class Program {
 public:
  // element.cl is always included first. Each parameter becomes a macro in upper case: tile_m is TILE_M.
  Program(std::initializer_list<std::string_view> files, Type type, const ParameterValues& parameters = {});

  Program& define(std::string_view name, Index value);
  // For a kernel whose output may be float, although its inputs have a half type.
  Program& writing(const View& output);

  // For a kernel that moves `width` elements with one access, which must lie at a multiple of its size.
  Program& accessing_aligned(Index width);
  // For a kernel that reads what it has written to its output, even if beta is zero.
  Program& reading_back();

  // The alignment in bytes that the kernel needs of the start of each buffer.
  [[nodiscard]] Index alignment() const { return aligned_width_ * bytes_of(type_); }
  [[nodiscard]] bool reads_back() const { return reads_back_; }
  [[nodiscard]] std::string source() const;
  [[nodiscard]] std::string options() const;

  bool operator==(const Program& other) const;
  bool operator<(const Program& other) const;

 private:
  using Macro = std::pair<std::string_view, Index>;

  Type type_;
  boost::container::static_vector<std::string_view, 8> files_;
  boost::container::static_vector<Macro, 24> macros_;
  Index aligned_width_ = 1;
  bool reads_back_ = false;
};

// A checksum that changes whenever the source of any kernel does.
std::string kernel_version();

}  // namespace ballast::opencl
