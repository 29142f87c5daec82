// A problem is what the benchmark times: one BLAS routine at one size.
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
  Structure structure = Structure::general;  // This describes its one operand that may not be a general matrix.
  Storage storage = Storage::full;
  Reduction reduction = Reduction::none;

  bool in_blas = true;

  [[nodiscard]] bool has(Type type) const;
  // Returns the full name, such as "dgemm", "dznrm2" or "isamax".
  [[nodiscard]] std::string name_in(Type type) const;
  // Returns how many numbers make up its size, such as 3 for gemm.
  [[nodiscard]] Index size_count() const;
};

// Matrices are column-major, and vectors are contiguous.
struct Problem {
  const Routine* routine = nullptr;
  Type type = Type::none;
  Index m = 1;
  Index n = 1;
  Index k = 1;        // This is the inner dimension, or the bandwidth on each stored side of a band matrix.
  std::string trans;  // It has a letter, N, T or C, for each operand that can be transposed.
  bool upper = false;
  bool right = false;
  double beta = 0;              // Only products that take a beta use it.
  bool result_to_host = false;  // A reduction on device data returns its result in host memory, and so must wait.
  Index padding = 0;            // A leading dimension in full storage exceeds the rows by this much.
  Index batch_count = 1;
  // If the batch is given by lists, these hold each item's offset in a, b and c.
  std::shared_ptr<const std::array<std::vector<Index>, 3>> offsets{};

  // Makes the problem a batch of adjacent items. With `listed`, they are given by shuffled offsets instead of strides.
  void set_batch(Index count, bool listed);

  [[nodiscard]] std::string name() const { return routine->name_in(type); }
  [[nodiscard]] std::string size() const;
  // Describes the transposes, side, triangle, beta and batch, as in "NT" or "N left lower".
  [[nodiscard]] std::string flags() const;
  [[nodiscard]] Call call(Memory memory, const Buffers& buffers) const;
  // Throws Status::unsupported unless one call of a standard BLAS routine can compute the problem.
  void require_plain_blas() const;
  [[nodiscard]] bool is_level3() const { return routine->form <= Form::trmm; }
};

}  // namespace ballast::tools
