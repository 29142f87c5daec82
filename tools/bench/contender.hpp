#pragma once

#include <cmath>
#include <functional>
#include <string>

#include "tools/bench/problem.hpp"

namespace ballast::tools {

// A BLAS that the benchmark times: Ballast or a peer.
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

  // Moves a result that came to the host into the space's output buffer, where results are judged.
  void hand_in_host_result(Index bytes) {
    space().write(space().buffers()[2], 0, std::as_bytes(std::span(host_result_)).first(bytes));
    host_result_ = {NAN, NAN};
  }

 protected:
  // Where a problem with `result_to_host` puts its result.
  [[nodiscard]] void* host_result() { return host_result_.data(); }

 private:
  std::array<double, 2> host_result_{NAN, NAN};
};

}  // namespace ballast::tools
