// What the benchmark times: one BLAS routine at one size.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ballast/call.hpp"
#include "tools/trial/space.hpp"

namespace ballast::tools {

// Routines of one form take the same sizes and flags. Each is named after its best-known member.
enum class Form { gemm, symm, syrk, trmm, gemv, symv, trmv, ger, syr, matcopy, axpy, dot };
enum class Domain { any, real, complex };

struct Routine {
  std::string_view name;
  Form form;
  Operation operation;
  Domain domain = Domain::any;
  Structure structure = Structure::general;  // of its one special matrix
  Storage storage = Storage::full;
  Reduction reduction = Reduction::none;

  bool in_blas = true;

  [[nodiscard]] bool has(Type type) const;
  // As in "dgemm", "dznrm2" and "isamax".
  [[nodiscard]] std::string name_in(Type type) const;
  // How many numbers give its size.
  [[nodiscard]] Index size_count() const;
};

// Matrices are column-major and dense in memory, and vectors contiguous.
struct Problem {
  const Routine* routine = nullptr;
  Type type = Type::none;
  Index m = 1;
  Index n = 1;
  Index k = 1;        // the inner extent, or the width of a band on each stored side
  std::string trans;  // one of N, T and C for each operand that takes one
  bool upper = false;
  bool right = false;
  double beta = 0;              // for the products that take one
  bool result_to_host = false;  // A reduction on device data gives its result in host memory, and so waits.
  Index batch_count = 1;
  // Each item's offset in a, b and c, if the batch is given by such lists.
  std::shared_ptr<const std::array<std::vector<Index>, 3>> offsets{};

  // Makes it a batch of neighbouring items; `listed` gives their offsets, in a shuffled order.
  void set_batch(Index count, bool listed);

  [[nodiscard]] std::string name() const { return routine->name_in(type); }
  [[nodiscard]] std::string size() const;
  // Transposes, side, triangle, beta and batch, as in "NT" and "N left lower".
  [[nodiscard]] std::string flags() const;
  [[nodiscard]] Call call(Memory memory, const Buffers& buffers) const;
  // Throws, as `unsupported`, unless one call of a standard BLAS routine can compute it.
  void require_plain_blas() const;
  [[nodiscard]] bool is_level3() const { return routine->form <= Form::trmm; }
};

}  // namespace ballast::tools
