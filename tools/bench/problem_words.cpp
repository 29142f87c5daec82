#include "tools/bench/problem_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "core/text.hpp"
#include "core/types.hpp"
#include "tools/command.hpp"
#include "tools/support/size.hpp"

namespace ballast::tools {
namespace {

const std::vector<Routine>& routines() {
  using enum Operation;
  using enum Domain;
  using enum Structure;
  constexpr Storage full = Storage::full;
  constexpr Storage band = Storage::band;
  constexpr Storage packed = Storage::packed_columns;
  static const std::vector<Routine> table{
      {"gemm", Form::gemm, mul},
      {"symm", Form::symm, mul, any, symmetric},
      {"hemm", Form::symm, mul, complex, hermitian},
      {"syrk", Form::syrk, mul, any, symmetric},
      {"herk", Form::syrk, mul, complex, hermitian},
      {"syr2k", Form::syrk, mul2, any, symmetric},
      {"her2k", Form::syrk, mul2, complex, hermitian},
      {"trmm", Form::trmm, trmul, any, triangular},
      {"trsm", Form::trmm, trsolve, any, triangular},
      {"gemv", Form::gemv, mul},
      {"gbmv", Form::gemv, mul, any, general, band},
      {"symv", Form::symv, mul, real, symmetric},
      {"sbmv", Form::symv, mul, real, symmetric, band},
      {"spmv", Form::symv, mul, real, symmetric, packed},
      {"hemv", Form::symv, mul, complex, hermitian},
      {"hbmv", Form::symv, mul, complex, hermitian, band},
      {"hpmv", Form::symv, mul, complex, hermitian, packed},
      {"trmv", Form::trmv, trmul, any, triangular},
      {"tbmv", Form::trmv, trmul, any, triangular, band},
      {"tpmv", Form::trmv, trmul, any, triangular, packed},
      {"trsv", Form::trmv, trsolve, any, triangular},
      {"tbsv", Form::trmv, trsolve, any, triangular, band},
      {"tpsv", Form::trmv, trsolve, any, triangular, packed},
      {"ger", Form::ger, mul, real},
      {"geru", Form::ger, mul, complex},
      {"gerc", Form::ger, mul, complex},
      {"syr", Form::syr, mul, real, symmetric},
      {"spr", Form::syr, mul, real, symmetric, packed},
      {"her", Form::syr, mul, complex, hermitian},
      {"hpr", Form::syr, mul, complex, hermitian, packed},
      {"syr2", Form::syr, mul2, real, symmetric},
      {"spr2", Form::syr, mul2, real, symmetric, packed},
      {"her2", Form::syr, mul2, complex, hermitian},
      {"hpr2", Form::syr, mul2, complex, hermitian, packed},
      {"axpy", Form::axpy, axpy},
      {"copy", Form::axpy, copy},
      {"swap", Form::axpy, swap},
      {"scal", Form::axpy, scal},
      {"rot", Form::axpy, rot, real},
      {"dot", Form::dot, dot, real},
      {"dotu", Form::dot, dot, complex},
      {"dotc", Form::dot, dot, complex},
      {"asum", Form::dot, reduce, any, general, full, Reduction::sum_of_magnitudes},
      {"nrm2", Form::dot, reduce, any, general, full, Reduction::euclidean_norm},
      {"iamax", Form::dot, reduce, any, general, full, Reduction::index_of_max_magnitude},
      {.name = "axpby", .form = Form::axpy, .operation = axpy, .in_blas = false},
      {.name = "hadamard", .form = Form::axpy, .operation = hadamard, .in_blas = false},
      {.name = "omatcopy", .form = Form::matcopy, .operation = axpy, .in_blas = false},
      {.name = "imatcopy", .form = Form::matcopy, .operation = move, .in_blas = false},
      {"sum", Form::dot, reduce, any, general, full, Reduction::sum, false},
      {"iamin", Form::dot, reduce, any, general, full, Reduction::index_of_min_magnitude, false},
      {"imax", Form::dot, reduce, real, general, full, Reduction::index_of_max, false},
      {"imin", Form::dot, reduce, real, general, full, Reduction::index_of_min, false}};
  return table;
}

std::vector<Problem> named_problems(const std::string& word, const ProblemWords& words) {
  const std::string name = folded(word);
  const auto chosen = [&](const Routine& routine, Type type) {
    if (words.precisions.empty()) return !is_half(type) && is_complex(type) == (routine.domain == Domain::complex);
    return std::find(words.precisions.begin(), words.precisions.end(), type) != words.precisions.end();
  };
  std::vector<Problem> problems;
  std::vector<std::string_view> known;
  for (const Routine& routine : routines()) {
    known.push_back(routine.name);
    for (const Type type : all_precisions) {
      const bool named =
          name == routine.name_in(type) || ((name == routine.name || name == "all") && chosen(routine, type));
      if (named && routine.has(type)) {
        problems.push_back(
            {.routine = &routine, .type = type, .upper = words.upper, .right = words.right, .beta = words.beta});
      }
    }
  }
  if (!problems.empty()) return problems;
  if (std::find(known.begin(), known.end(), name) != known.end()) {
    throw UsageError(fmt::format("{} does not exist in that precision", name));
  }
  throw UsageError(fmt::format("there is no routine \"{}\"; use all, or with or without a precision's letter: {}", word,
                               fmt::join(known, ", ")));
}

void set_size(Problem& problem, const std::string& word) {
  constexpr Index default_band = 64;
  const std::vector<Index> numbers = read_size(word);
  const Index count = problem.routine->size_count();
  if (numbers.size() != 1 && std::ssize(numbers) != count) {
    throw UsageError(fmt::format("the size of {} is {}, not {}", problem.name(),
                                 count == 1 ? "one number" : fmt::format("one number or {}", count), word));
  }
  problem.m = numbers.front();
  problem.n = numbers[numbers.size() > 1 ? 1 : 0];
  problem.k = numbers.back();
  if (numbers.size() == 1 && problem.routine->storage == Storage::band) {
    problem.k = std::min(default_band, problem.m - 1);
    if (count == 2) problem.n = problem.k;
  }
}

std::vector<std::string> all_transposes(const Problem& problem) {
  const Form form = problem.routine->form;
  std::vector<std::string> letters{"N", "T"};
  if (form == Form::syrk) return {"N", problem.routine->structure == Structure::hermitian ? "C" : "T"};
  if (is_complex(problem.type)) letters.emplace_back("C");
  if (form == Form::trmm || form == Form::gemv || form == Form::trmv || form == Form::matcopy) return letters;
  if (form != Form::gemm) return {""};
  std::vector<std::string> pairs;
  for (const std::string& first : letters) {
    for (const std::string& second : letters) pairs.push_back(first + second);
  }
  return pairs;
}

std::vector<std::string> chosen_transposes(const Problem& problem, const std::vector<std::string>& words) {
  std::vector<std::string> valid = all_transposes(problem);
  if (words.empty() || valid.size() == 1) return {valid.front()};
  std::vector<std::string> chosen;
  for (const std::string& word : words) {
    if (folded(word) == "all") return valid;
    chosen.push_back(boost::to_upper_copy(folded(word)));
    if (std::find(valid.begin(), valid.end(), chosen.back()) == valid.end()) {
      throw UsageError(
          fmt::format("--trans for {} is all or one of {}, not \"{}\"", problem.name(), fmt::join(valid, ", "), word));
    }
  }
  return chosen;
}

// Levels 1 and 2 get larger dimensions, so that their operands do not fit in the cache.
std::string default_size(const Problem& problem, Index order) {
  if (problem.is_level3()) return std::to_string(order);
  return std::to_string(problem.routine->form < Form::axpy ? 4 * order : 4 * order * order);
}

}  // namespace

std::vector<Problem> expand(const ProblemWords& words, Index default_order) {
  std::vector<Problem> problems;
  for (const std::string& name : words.routines) {
    for (Problem problem : named_problems(name, words)) {
      const std::vector<std::string> fallback{default_size(problem, words.batch_count > 1 ? 32 : default_order)};
      for (const std::string& size : words.sizes.empty() ? fallback : words.sizes) {
        set_size(problem, size);
        for (const std::string& trans : chosen_transposes(problem, words.transposes)) {
          problem.trans = trans;
          problems.emplace_back(problem).set_batch(words.batch_count, words.listed);
        }
      }
    }
  }
  return problems;
}

}  // namespace ballast::tools
