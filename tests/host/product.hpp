#pragma once

#include <vector>

#include "core/call_facts.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {

inline std::filesystem::path libballast_file() { return built("lib/libballast.so"); }
inline std::filesystem::path fake_plugin_file() { return built("tests/lib/libfake_plugin.so"); }

// c = a a + 2 c on square matrices of ones, so a call that is lost or runs twice shows.
class Product {
 public:
  explicit Product(Index n) : n_(n), a_(n * n, 1), c_(n * n, 1) {}

  Call call() { return {.a = view_of(a_), .b = view_of(a_), .c = view_of(c_), .beta = 2}; }
  [[nodiscard]] bool is_right() const { return c_ == std::vector(c_.size(), static_cast<double>(n_) + 2); }
  [[nodiscard]] bool is_untouched() const { return c_ == a_; }

 private:
  View view_of(std::vector<double>& values) const {
    return dense_view(Type::float64, Memory::host, values.data(), n_, n_, n_);
  }

  Index n_;
  std::vector<double> a_;
  std::vector<double> c_;
};

}  // namespace ballast::test
