#include "tests/faults/rig/subjects.hpp"

#include <algorithm>

#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/call_json.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

using opencl::sample::matrix;
using opencl::sample::vector;
using Changes = std::initializer_list<std::pair<std::string_view, int>>;

Call axpy_form(Type type) { return {.operation = Operation::axpy, .a = vector(type), .c = vector(type)}; }
Call dot_form(Type type) { return {Operation::dot, vector(type), vector(type), vector(type, 1)}; }
Call gemv_form(Type type) { return {Operation::mul, matrix(type), vector(type), vector(type)}; }
Call ger_form(Type type) { return {Operation::mul, vector(type), vector(type).transposed(), matrix(type)}; }
Call gemm_form(Type type) { return {Operation::mul, matrix(type), matrix(type), matrix(type)}; }
Call transpose_form(Type type) {
  return {.operation = Operation::copy, .a = matrix(type).transposed(), .c = matrix(type)};
}
Call trsm_form(Type type) {
  return {.operation = Operation::trsolve, .a = opencl::sample::lower(type, Structure::triangular), .c = matrix(type)};
}

// A family's last variant runs on any device.
opencl::Parameters last_variant(Family family, Changes changes) {
  return presets(opencl::kernel_family(family).variants().back()).with(changes);
}

Subject standard_subject(Family family, Call (*form)(Type), opencl::CheckShape shape, const char* kernel,
                         Changes changes) {
  return {family, form, shape, kernel, last_variant(family, changes).with({{"group_size", 8}}), {"GROUP_SIZE=8"}};
}

std::vector<Subject> make_subjects() {
  const Changes gemm_changes{{"tile_m", 16},    {"tile_n", 8},       {"tile_k", 8},
                             {"register_m", 4}, {"register_n", 2},   {"stages", 2},
                             {"unroll_k", 1},   {"vector_width", 2}, {"vector_copies", 1}};
  return {standard_subject(Family::map, axpy_form, {.m = 301}, "map_tiles", {}),
          standard_subject(Family::reduce, dot_form, {.m = 301}, "reduce", {{"unroll", 2}}),
          standard_subject(Family::matrix_vector, gemv_form, {.m = 37, .k = 23}, "general_product",
                           {{"column_lanes", 4}, {"row_lanes", 4}}),
          standard_subject(Family::rank_update, ger_form, {.m = 37, .n = 23}, "outer_product", {{"unroll", 2}}),
          standard_subject(Family::block_solve, trsm_form, {.m = 7, .n = 11}, "triangular_block",
                           {{"block", 8}, {"rows_per_item", 2}, {"columns_per_item", 1}, {"vector_block", 16}}),
          standard_subject(Family::pack, transpose_form, {.m = 37, .n = 23}, "copy_tiles", {{"tile", 4}}),
          {Family::gemm,
           gemm_form,
           {37, 23, 11},
           "gemm",
           last_variant(Family::gemm, gemm_changes),
           {"TILE_M=16", "TILE_N=8", "REGISTER_N=2"}}};
}

}  // namespace

bool Subject::is_tuned(const fault::Record& record) const {
  return std::ranges::all_of(tuned_defines, [&](const std::string& definition) { return record.defines(definition); });
}

const Subject& subject_of(Family family) {
  static const std::vector<Subject> subjects = make_subjects();
  return *std::ranges::find(subjects, family, &Subject::family);
}

Problem blocked_solve() { return {trsm_form(Type::float64), {.m = 15, .n = 5}}; }

const std::filesystem::path& tuned_file() {
  static const TemporaryFolder folder;
  static const std::filesystem::path file = [] {
    nlohmann::json entries;
    for (const Family family : tuning::all_families)
      entries.emplace_back(subject_of(family).tuned)["family"] = name_of(family);
    write_file(folder / "tuned.json", nlohmann::json{{"format", 1}, {"entries", entries}}.dump());
    return folder / "tuned.json";
  }();
  return file;
}

std::filesystem::path library_of(Host host) {
  return host == Host::libballast ? built("lib/libballast.so") : plugin_file("opencl");
}

OpenedPlugin open_tuned(ballast_options options, Host host) {
  options.backend = "opencl";
  if (options.tuning_db == nullptr) options.tuning_db = tuned_file().c_str();
  return OpenedPlugin(library_of(host), options);
}

}  // namespace ballast::test
