#pragma once

#include <array>
#include <initializer_list>
#include <string>

#include "backends/opencl/model/parameter_values.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Describes an OpenCL program as files of kernels/ plus integer macros, so no other text can reach the compiler. Every
// launch creates one, so it must not allocate: names are string literals, and the source is assembled only for a build.
class Program {
 public:
  // element.cl is always included first. Each parameter becomes a macro in upper case: tile_m is TILE_M.
  Program(std::initializer_list<const char*> files, Type type, const ParameterValues& parameters = {});

  Program& define(const char* name, Index value) {
    macros_.at(macro_count_++) = {name, value};
    return *this;
  }
  Program& followed_by(std::initializer_list<const char*> files);
  // Declares the output of a kernel that may write float partial sums although its inputs have a half type.
  Program& writing(const View& output);

  // Declares that the kernel moves `width` elements per access, and that each access must be aligned to its size.
  Program& accessing_aligned(Index width);
  // Declares that the kernel reads back what it has written to its output, even if beta is zero.
  Program& reading_back();

  // Returns the alignment, in bytes, that the start of each buffer must have.
  [[nodiscard]] Index alignment() const { return aligned_width_ * bytes_of(type_); }
  [[nodiscard]] bool reads_back() const { return reads_back_; }
  [[nodiscard]] std::string source() const;
  [[nodiscard]] std::string options() const;

  // Compares names by address. That is fast, but may return false for an equal program that was described elsewhere.
  [[nodiscard]] bool is_identical_to(const Program& other) const;
  // These operators compare the file names and build options as text.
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
  std::array<const char*, 11> files_;
  std::array<Macro, 12> macros_;
  ParameterValues parameters_;
  Index aligned_width_ = 1;
  bool reads_back_ = false;
};

// Returns a checksum that changes whenever the source of any kernel does.
std::string kernel_version();

}  // namespace ballast::opencl
