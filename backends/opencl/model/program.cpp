#include "backends/opencl/model/program.hpp"

#include <algorithm>
#include <sstream>

#include <boost/crc.hpp>
#include "core/embedded_file.hpp"
#include "core/error.hpp"

namespace ballast {
std::span<const EmbeddedFile> kernel_files();
}

namespace ballast::opencl {

Program::Program(std::initializer_list<std::string_view> files, Type type, const tuning::Parameters& parameters)
    : type_(type), files_("element.cl\n"), options_("-cl-std=CL1.2") {
  for (const std::string_view file : files) files_.append(file).push_back('\n');
  define("REAL_BITS", 8 * bytes_of(real_type(computed_type(type))));
  define("IS_COMPLEX", is_complex(type) ? 1 : 0);
  define("HALF_FORMAT", type == Type::float16 ? 1 : type == Type::bfloat16 ? 2 : 0);
  for (const auto& [name, value] : parameters.values) define(name, value);
}

Program& Program::define(std::string_view name, Index value) {
  options_ += " -D";
  for (const char letter : name)
    options_ += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  options_.append("=").append(std::to_string(value));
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
  std::istringstream names(files_);
  for (std::string name; std::getline(names, name);) {
    const auto file = std::ranges::find(embedded, name, &EmbeddedFile::name);
    if (file == embedded.end()) throw Error(Status::failed, "there is no kernel file {}", name);
    text += fmt::format("#line 1 \"{}\"\n{}", name, file->text);
  }
  return text;
}

std::string kernel_version() {
  boost::crc_32_type checksum;
  for (const EmbeddedFile& file : kernel_files()) checksum.process_bytes(file.text.data(), file.text.size());
  return fmt::format("{:08x}", checksum.checksum());
}

}  // namespace ballast::opencl
