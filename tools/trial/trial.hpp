// A trial fills the operands of a timed call and checks its result. The benchmark and the tuner both use it.
#pragma once

#include <functional>
#include <vector>

#include "ballast/call.hpp"
#include "tools/trial/pattern.hpp"

namespace ballast::tools {

struct Verdict {
  bool right = false;
  double error = 0;  // This is the norm of the sampled errors divided by the norm of the sampled elements.
};

// cuBLAS may round a product to a half type before it adds beta * C, and then round again.
enum class Rounding { once, twice };

class Trial {
 public:
  // Builds the call on the given buffers. Two inputs may share a buffer, and c is in the last one.
  using CallOn = std::function<Call(Memory, const Buffers&)>;

  // Computes the expected values of a sample of the result's elements, in long double.
  explicit Trial(const CallOn& call_on);

  // Gives every operand a buffer and random values.
  void load(Space& space) const;
  // Restores the operands that the call overwrites.
  void reset(Space& space) const;
  // Returns whether repeating the call without `reset` would drive its values out of range.
  [[nodiscard]] bool drifts() const;
  // Checks the result of one call made after `load` or `reset`. An index result is read as a 32-bit integer that counts
  // from `first_index`.
  [[nodiscard]] Verdict judge(Space& space, int first_index = 0, Rounding rounding = Rounding::once) const;

 private:
  // Holds a sum, and the quantities that bound its rounding error.
  struct Sum {
    Exact value;
    long double magnitude = 0;
    Index terms = 0;

    void add(Exact term, Index times = 1);
  };
  struct Sample {
    std::size_t slot;
    Index item;
    Index row;
    Index col;
    Sum expected;
  };

  [[nodiscard]] std::size_t slot_of(const View& view) const;
  [[nodiscard]] const View& output(const Sample& sample) const { return sample.slot == 2 ? call_.c : call_.b; }
  void fill(Space& space, const View& view) const;
  void choose_samples(std::size_t slot);
  [[nodiscard]] Sum expect(const Sample& sample) const;
  [[nodiscard]] long double rank(Exact element) const;
  [[nodiscard]] Sum expect_reduction(const View& a, const View& b) const;
  [[nodiscard]] std::vector<Exact> read_elements(Space& space, const Sample& first, Index count) const;
  [[nodiscard]] Exact read_indexed_rank(Space& space, const Sample& sample, int first_index) const;

  Buffers patterns_;
  Call call_;  // Its views point to Pattern objects instead of data.
  std::vector<Sample> samples_;
};

}  // namespace ballast::tools
