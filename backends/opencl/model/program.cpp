#include "backends/opencl/model/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/crc.hpp>

#include "core/embedded_file.hpp"
#include "core/error.hpp"

namespace ballast {
std::span<const EmbeddedFile> kernel_files();
}

namespace ballast::opencl {

Program::Program(std::initializer_list<const char*> files, Type type, const ParameterValues& parameters)
    : type_(type), file_count_(1), parameters_(parameters) {
  files_.front() = "element.cl";
  followed_by(files);
}

Program& Program::followed_by(std::initializer_list<const char*> files) {
  for (const char* file : files) files_.at(file_count_++) = file;
  return *this;
}

Program& Program::writing(const View& output) {
  if (output.type != type_) define("WRITES_PARTIAL_SUMS", 1);
  return *this;
}

Program& Program::accessing_aligned(Index width) {
  aligned_width_ = width;
  return *this;
}

Program& Program::reading_back() {
  reads_back_ = true;
  return *this;
}

std::string Program::source() const {
  const auto embedded = kernel_files();
  std::string text;
  for (const std::string_view name : std::span(files_).first(file_count_)) {
    const auto file = std::ranges::find(embedded, name, &EmbeddedFile::name);
    if (file == embedded.end()) throw Error(Status::failed, "there is no kernel file {}", name);
    text += fmt::format("#line 1 \"{}\"\n{}", name, file->text);
  }
  return text;
}

std::string Program::options() const {
  const int half_format = type_ == Type::float16 ? 1 : type_ == Type::bfloat16 ? 2 : 0;
  std::string text = fmt::format("-cl-std=CL1.2 -DREAL_BITS={} -DIS_COMPLEX={:d} -DHALF_FORMAT={}",
                                 8 * bytes_of(real_type(computed_type(type_))), is_complex(type_), half_format);
  const auto add = [&](std::string_view name, Index value) {
    text += fmt::format(" -D{}={}", boost::to_upper_copy(std::string(name), std::locale::classic()), value);
  };
  for (std::size_t index = 0; index < parameters_.specs().size(); ++index)
    add(parameters_.specs()[index].name, parameters_.values()[index]);
  for (const Macro& macro : std::span(macros_).first(macro_count_)) add(macro.name, macro.value);
  return text;
}

std::string Program::text() const {
  return fmt::format("{} {}", fmt::join(std::span(files_).first(file_count_), " "), options());
}

bool Program::is_identical_to(const Program& other) const {
  return type_ == other.type_ && file_count_ == other.file_count_ && macro_count_ == other.macro_count_ &&
         std::equal(macros_.begin(), macros_.begin() + macro_count_, other.macros_.begin()) &&
         std::equal(files_.begin(), files_.begin() + file_count_, other.files_.begin()) &&
         parameters_.specs().data() == other.parameters_.specs().data() &&
         std::ranges::equal(parameters_.values(), other.parameters_.values());
}

std::string kernel_version() {
  boost::crc_32_type checksum;
  for (const EmbeddedFile& file : kernel_files()) checksum.process_bytes(file.text.data(), file.text.size());
  return fmt::format("{:08x}", checksum.checksum());
}

}  // namespace ballast::opencl
