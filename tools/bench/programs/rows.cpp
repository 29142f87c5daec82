#include "tools/bench/programs/rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "tools/command.hpp"
#include "tools/support/size.hpp"

namespace ballast::tools {
namespace {

struct KnownProgram {
  std::string name;
  const Script* script;
  std::vector<Index> orders;
};

std::vector<KnownProgram> known_programs() {
  const std::vector<Index> usual{8, 500, 2000}, with_largest{8, 500, 2000, largest_program_order};
  // Importing scikit-learn takes far longer than a small fit, so one small row represents all its programs.
  return {{"matmul", &numpy_script, with_largest},
          {"solve", &numpy_script, with_largest},
          {"busy-solve", &numpy_script, {2000, largest_program_order}},
          {"cholesky", &numpy_script, with_largest},
          {"inv", &numpy_script, usual},
          {"qr", &numpy_script, usual},
          {"eigh", &numpy_script, usual},
          {"svd", &numpy_script, usual},
          {"lstsq", &numpy_script, usual},
          {"ridge", &scikit_learn_script, {8, 2000}},
          {"pca", &scikit_learn_script, {2000}},
          {"kmeans", &scikit_learn_script, {2000}}};
}

}  // namespace

std::vector<ProgramRow> choose_programs(const std::vector<std::string>& names, const std::vector<std::string>& sizes) {
  std::vector<Index> orders;
  for (const std::string& size : sizes) {
    const std::vector<Index> extents = read_size(size);
    if (extents.size() != 1) throw UsageError(fmt::format("a program's size is one number, not {}", size));
    orders.push_back(extents.front());
  }
  const std::vector<KnownProgram> known = known_programs();
  std::vector<ProgramRow> rows;
  for (const std::string& given : names.empty() ? std::vector<std::string>{"all"} : names) {
    const std::string name = folded(given);
    const std::size_t rows_before = rows.size();
    for (const KnownProgram& program : known) {
      if (name != "all" && name != program.name) continue;
      for (const Index order : orders.empty() ? program.orders : orders)
        rows.push_back({program.name, program.script, order});
    }
    if (rows.size() > rows_before) continue;
    std::vector<std::string> choices(known.size());
    std::ranges::transform(known, choices.begin(), &KnownProgram::name);
    throw UsageError(fmt::format("\"{}\" is not a program; choose from {}", given, fmt::join(choices, ", ")));
  }
  return rows;
}

}  // namespace ballast::tools
