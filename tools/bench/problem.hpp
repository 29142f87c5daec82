// What the benchmark times: one BLAS routine at one size.
#pragma once

#include <string>
#include <string_view>

#include "ballast/call.hpp"
#include "tools/trial/space.hpp"

namespace ballast::tools {

// Routines of one form take the same sizes and flags. Each is named after its best-known member.
enum class Form { gemm, symm, syrk, trmm, gemv, symv, trmv, ger, syr, axpy, dot };
enum class Domain { any, real, complex };

struct Routine {
  std::string_view name;
  Form form;
  Operation operation;
  Domain domain = Domain::any;
  Structure structure = Structure::general;  // of its one special matrix
  Storage storage = Storage::full;
  Reduction reduction = Reduction::none;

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

  [[nodiscard]] std::string name() const { return routine->name_in(type); }
  [[nodiscard]] std::string size() const;
  // Transposes, side and triangle, as in "NT" and "N left lower".
  [[nodiscard]] std::string flags() const;
  [[nodiscard]] Call call(Memory memory, const Buffers& buffers) const;
  [[nodiscard]] bool is_level3() const { return routine->form <= Form::trmm; }
};

}  // namespace ballast::tools
