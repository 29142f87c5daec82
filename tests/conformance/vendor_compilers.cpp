#include "tests/conformance/vendor_compilers.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

std::vector<std::string> with_words(std::vector<std::string> command, const std::string& line) {
  std::istringstream words(line);
  for (std::string word; words >> word;) command.push_back(word);
  return command;
}

std::set<long> numbers_after(const std::string& text, std::string_view label) {
  std::set<long> numbers;
  for (std::size_t at = text.find(label); at != std::string::npos; at = text.find(label, at + 1))
    numbers.insert(std::strtol(text.c_str() + at + label.size(), nullptr, 10));
  return numbers;
}

long largest_after(const std::string& text, std::string_view label) {
  const std::set<long> numbers = numbers_after(text, label);
  return numbers.empty() ? 0 : *numbers.rbegin();
}

long least_after(const std::string& text, std::string_view label) {
  const std::set<long> numbers = numbers_after(text, label);
  return numbers.empty() ? 0 : *numbers.begin();
}

std::string failure_of(const Finished& run) {
  return run.status == 0 ? "" : fmt::format("status {}: {}{}", run.status, run.err, run.out.substr(0, 2000));
}

}  // namespace

Compiled compile_for_amd(const opencl::Program& program, const std::string& architecture,
                         const std::string& libraries) {
  // AMD's driver also drops every function but the kernels.
  const Finished clang = run_program(
      with_words({"clang-22", "--rocm-device-lib-path=" + libraries, "-mllvm", "-amdgpu-internalize-symbols"},
                 fmt::format("-x cl -target amdgcn-amd-amdhsa -mcpu={} -mcode-object-version=5 -O3 -S -o - {} -",
                             architecture, program.options())),
      {}, program.source());
  return {failure_of(clang), clang.out, largest_after(clang.out, ".vgpr_count:"),
          largest_after(clang.out, ".vgpr_spill_count:"), least_after(clang.out, "; Occupancy:")};
}

Compiled compile_for_intel(const opencl::Program& program, const std::string& device) {
  const TemporaryFolder folder;
  std::ofstream(folder / "k.cl") << program.source();
  const Finished ocloc = run_program({"ocloc", "compile", "-file", folder / "k.cl", "-out_dir", folder.path(),
                                      "-device", device, "-options", program.options()},
                                     {{"IGC_ShaderDumpEnable", "1"}, {"IGC_DumpToCustomDir", folder / "dump/"}});
  Compiled compiled{failure_of(ocloc)};
  // ocloc says that the build succeeded even if the device lacks an instruction.
  if ((ocloc.out + ocloc.err).find("INVALID opcode") != std::string::npos) compiled.errors += ocloc.out + ocloc.err;
  std::error_code ignored;
  std::string description;
  for (const auto& file : std::filesystem::directory_iterator(folder / "dump", ignored)) {
    if (file.path().extension() == ".asm") compiled.assembly += read_file(file);
    if (file.path().extension() == ".cos") description += read_file(file);
  }
  compiled.registers = largest_after(compiled.assembly, "numGRF=");
  // The compiler's answer to spills is to try again with the arrays in memory, which is no better.
  compiled.spills =
      largest_after(compiled.assembly, "//.spill size") + largest_after(description, "PerThreadPrivateMemorySize=");
  return compiled;
}

Compiled compile_for_nvidia(const opencl::Program& program, const std::string& architecture) {
  const TemporaryFolder folder;
  const Finished clang = run_program(
      with_words(
          {"clang-22", "-o", folder / "k.ptx"},
          fmt::format("-x cl -target nvptx64--nvidiacl -march={} -O3 -S -w -Xclang -mlink-builtin-bitcode -Xclang "
                      "/usr/lib/clc/nvptx64--nvidiacl.bc {} -",
                      architecture, program.options())),
      {}, program.source());
  if (clang.status != 0) return {failure_of(clang)};
  const Finished ptxas =
      run_program({"ptxas", "-v", "-arch=" + architecture, folder / "k.ptx", "-o", folder / "k.cubin"});
  return {failure_of(ptxas), read_file(folder / "k.ptx"), largest_after(ptxas.err, "Used"),
          largest_after(ptxas.err, "stack frame,")};
}

}  // namespace ballast::test
