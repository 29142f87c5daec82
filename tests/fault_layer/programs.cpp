// Intercepts builds, and makes them fail or compile altered source.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstring>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

cl_program built_behind(cl_program program) {
  cl_program stand_in = object_at(program).stand_in;
  return stand_in != nullptr ? stand_in : program;
}

// In Ballast's sources, only a kernel's `void` follows the KERNEL macro, an attribute or the word "kernel".
std::string kernels_in_source(const std::string& source) {
  std::string names;
  for (const std::string_view mark : {"KERNEL void ", "kernel void ", ")) void "}) {
    for (auto at = source.find(mark); at != std::string::npos; at = source.find(mark, at)) {
      at += mark.size();
      names += (names.empty() ? "" : " ") + source.substr(at, source.find('(', at) - at);
    }
  }
  return names;
}

std::string kernels_in_binary(cl_program program) {
  std::string names(4096, '\0');
  DRIVER(clGetProgramInfo)(program, CL_PROGRAM_KERNEL_NAMES, names.size(), names.data(), nullptr);
  names.resize(std::strlen(names.c_str()));
  std::ranges::replace(names, ';', ' ');
  return names;
}

cl_program make_stand_in(cl_program program, const std::string& original, const Rule& rule) {
  const std::string source = rule.effect == Effect::rewrite
                                 ? boost::replace_all_copy(original, rule.find, rule.replacement)
                                 : "#error this build is made to fail\n";
  cl_context context = nullptr;
  DRIVER(clGetProgramInfo)(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, nullptr);
  const char* text = source.c_str();
  return DRIVER(clCreateProgramWithSource)(context, 1, &text, nullptr, nullptr);
}

}  // namespace

extern "C" {

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* code) {
  Object program{"program"};
  for (cl_uint part = 0; part < count; ++part) {
    const bool counted = lengths != nullptr && lengths[part] != 0;
    program.source.append(texts[part], counted ? lengths[part] : std::strlen(texts[part]));
  }
  return created(__func__, std::move(program), code, DRIVER(clCreateProgramWithSource), context, count, texts, lengths);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* code) {
  return created(__func__, {"program"}, code, DRIVER(clCreateProgramWithBinary), context, count, devices, lengths,
                 binaries, statuses);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  const auto build = [&](cl_program which) {
    return DRIVER(clBuildProgram)(which, count, devices, options, notify, data);
  };
  const std::string source = object_at(program).source;
  const bool from_binary = source.empty();
  // A binary names its kernels only once it is built.
  if (const cl_int code = from_binary ? build(program) : CL_SUCCESS; code != CL_SUCCESS) return code;
  const Record record{__func__, from_binary ? kernels_in_binary(program) : kernels_in_source(source),
                      options != nullptr ? options : "", from_binary};
  const auto rule = strike({.record = record, .source = source});
  if (rule && rule->effect == Effect::error) return rule->code;
  if (disguise().no_float64 && record.defines("REAL_BITS=64")) return CL_BUILD_PROGRAM_FAILURE;

  const bool altered = rule && rule->effect >= Effect::fail_build;
  cl_program stand_in = altered && !from_binary ? make_stand_in(program, source, *rule) : nullptr;
  with_object(program, [&](Object& object) {
    object.record = record;
    object.stand_in = stand_in;
  });
  if (from_binary) return altered ? CL_INVALID_BINARY : CL_SUCCESS;
  return build(built_behind(program));
}

cl_int clGetProgramInfo(cl_program program, cl_program_info what, size_t size, void* value, size_t* needed) {
  const bool wants_binary = what == CL_PROGRAM_BINARY_SIZES || what == CL_PROGRAM_BINARIES;
  if (wants_binary && built_behind(program) != program) return CL_INVALID_PROGRAM_EXECUTABLE;
  return DRIVER(clGetProgramInfo)(built_behind(program), what, size, value, needed);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what, size_t size,
                             void* value, size_t* needed) {
  return DRIVER(clGetProgramBuildInfo)(built_behind(program), device, what, size, value, needed);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* code) {
  const Record built = object_at(program).record;
  return created(__func__,
                 {.kind = "kernel", .record = {"clEnqueueNDRangeKernel", name, built.options, built.from_binary}}, code,
                 DRIVER(clCreateKernel), built_behind(program), name);
}

}  // extern "C"

}  // namespace ballast::test::fault
