#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "ballast/view.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::opencl {

// Names one compiled program: files of kernels/ and integer definitions. No other text can reach a build.
class Program {
 public:
  // element.cl comes first by itself. Each parameter becomes a definition in upper case: tile_m is TILE_M.
  Program(std::initializer_list<std::string_view> files, Type type, const tuning::Parameters& parameters = {});

  Program& define(std::string_view name, Index value);
  // For a kernel whose output may be float, although its inputs have a half type.
  Program& writing(const View& output);

  // For a kernel that moves `width` elements with one access, which must lie at a multiple of its size.
  Program& accessing_aligned(Index width);
  // For a kernel that reads what it has written to its output, even if beta is zero.
  Program& reading_back();

  // In bytes, of the start of each buffer.
  [[nodiscard]] Index alignment() const { return aligned_width_ * bytes_of(type_); }
  [[nodiscard]] bool reads_back() const { return reads_back_; }
  [[nodiscard]] std::string source() const;
  [[nodiscard]] const std::string& options() const { return options_; }

  bool operator==(const Program&) const = default;
  bool operator<(const Program& other) const {
    return std::tie(options_, files_) < std::tie(other.options_, other.files_);
  }

 private:
  Type type_;
  std::string files_;  // one name a line
  std::string options_;
  Index aligned_width_ = 1;
  bool reads_back_ = false;
};

// Changes whenever the source of any kernel does.
std::string kernel_version();

}  // namespace ballast::opencl
