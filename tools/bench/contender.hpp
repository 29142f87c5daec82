#pragma once

#include <cmath>
#include <functional>
#include <string>

#include "tools/bench/problem.hpp"

namespace ballast::tools {

// A contender is a BLAS library that the benchmark times: either Ballast or a peer, a library to compare it with.
class Contender {
 public:
  Contender() = default;
  Contender(const Contender&) = delete;
  Contender& operator=(const Contender&) = delete;
  virtual ~Contender() = default;

  [[nodiscard]] virtual Space& space() = 0;
  // Returns a function that starts the problem on the space's buffers. If `bind` or that function throws
  // Status::unsupported, the contender lacks the routine.
  [[nodiscard]] virtual std::function<void()> bind(const Problem& problem) = 0;
  // Returns the index that iamax gives to the first element.
  [[nodiscard]] virtual int first_index() const { return 0; }
  // Returns false for a baseline such as a plain copy, which has no result to check.
  [[nodiscard]] virtual bool computes() const { return true; }

  // Copies a result that was returned in host memory into the space's output buffer, where results are checked.
  void hand_in_host_result(Index bytes) {
    space().write(space().buffers()[2], 0, std::as_bytes(std::span(host_result_)).first(bytes));
    host_result_ = {NAN, NAN};
  }

 protected:
  // Returns the address to which a problem with `result_to_host` writes its result.
  [[nodiscard]] void* host_result() { return host_result_.data(); }

 private:
  std::array<double, 2> host_result_{NAN, NAN};
};

}  // namespace ballast::tools
