#pragma once

#include <map>
#include <string>
#include <vector>

namespace ballast::test {

using Variables = std::map<std::string, std::string>;

struct Finished {
  int status;  // This is the exit status, or 128 plus the signal number.
  std::string out;
  std::string err;
};

// Runs a program, with no shell, in this environment plus `variables`.
Finished run_program(const std::vector<std::string>& command, const Variables& variables = {},
                     const std::string& input = "");

// Sets variables in this process until it goes out of scope.
class ScopedVariables {
 public:
  explicit ScopedVariables(const Variables& variables);
  ScopedVariables(const ScopedVariables&) = delete;
  ScopedVariables& operator=(const ScopedVariables&) = delete;
  ~ScopedVariables();

 private:
  Variables previous_;
  std::vector<std::string> added_;
};

}  // namespace ballast::test
