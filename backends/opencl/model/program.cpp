#include "backends/opencl/model/program.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/crc.hpp>
#include <tuple>

#include "core/embedded_file.hpp"
#include "core/error.hpp"

namespace ballast {
std::span<const EmbeddedFile> kernel_files();
}

namespace ballast::opencl {

Program::Program(std::initializer_list<std::string_view> files, Type type, const ParameterValues& parameters)
    : type_(type), files_{"element.cl"} {
  files_.insert(files_.end(), files);
  for (std::size_t index = 0; index < parameters.specs().size(); ++index)
    define(parameters.specs()[index].name, parameters.values()[index]);
}

Program& Program::define(std::string_view name, Index value) {
  macros_.emplace_back(name, value);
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
  for (const std::string_view name : files_) {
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
  for (const auto& [name, value] : macros_)
    text += fmt::format(" -D{}={}", boost::to_upper_copy(std::string(name), std::locale::classic()), value);
  return text;
}

bool Program::operator==(const Program& other) const {
  return type_ == other.type_ && macros_ == other.macros_ && files_ == other.files_;
}

bool Program::operator<(const Program& other) const {
  return std::tie(type_, macros_, files_) < std::tie(other.type_, other.macros_, other.files_);
}

std::string kernel_version() {
  boost::crc_32_type checksum;
  for (const EmbeddedFile& file : kernel_files()) checksum.process_bytes(file.text.data(), file.text.size());
  return fmt::format("{:08x}", checksum.checksum());
}

}  // namespace ballast::opencl
