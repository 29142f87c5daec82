#pragma once

#include <functional>
#include <string>

#include "tools/bench/problem.hpp"

namespace ballast::tools {

// A BLAS under the stopwatch: Ballast or a peer.
class Contender {
 public:
  Contender() = default;
  Contender(const Contender&) = delete;
  Contender& operator=(const Contender&) = delete;
  virtual ~Contender() = default;

  [[nodiscard]] virtual Space& space() = 0;
  // A function that starts the problem on the space's buffers. Status::unsupported from either means that the
  // contender lacks the routine.
  [[nodiscard]] virtual std::function<void()> bind(const Problem& problem) = 0;
  // What iamax gives for the first element.
  [[nodiscard]] virtual int first_index() const { return 0; }
  // False for a yardstick, which has no result to judge.
  [[nodiscard]] virtual bool computes() const { return true; }
};

}  // namespace ballast::tools
