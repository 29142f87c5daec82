#pragma once

#include <array>
#include <initializer_list>
#include <string>

#include "backends/opencl/model/parameter_values.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Describes one OpenCL program by files of kernels/ and integer macros, so no other text can reach the compiler. Every
// launch makes one, so it allocates nothing: all names must be string literals, and text is put together only to build.
class Program {
 public:
  // element.cl is always included first. Each parameter becomes a macro in upper case: tile_m is TILE_M.
  Program(std::initializer_list<const char*> files, Type type, const ParameterValues& parameters = {});

  Program& define(const char* name, Index value) {
    macros_.at(macro_count_++) = {name, value};
    return *this;
  }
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

  // Compares names by their addresses, so it is quick, but may miss a program that other code has described alike.
  [[nodiscard]] bool is_identical_to(const Program& other) const;
  // These compare the text.
  bool operator==(const Program& other) const { return text() == other.text(); }
  bool operator<(const Program& other) const { return text() < other.text(); }

 private:
  struct Macro {
    const char* name;
    Index value;

    bool operator==(const Macro&) const = default;
  };

  [[nodiscard]] std::string text() const;

  Type type_;
  std::size_t file_count_;
  std::size_t macro_count_ = 0;
  std::array<const char*, 8> files_;
  std::array<Macro, 12> macros_;
  ParameterValues parameters_;
  Index aligned_width_ = 1;
  bool reads_back_ = false;
};

// A checksum that changes whenever the source of any kernel does.
std::string kernel_version();

}  // namespace ballast::opencl
