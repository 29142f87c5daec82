// The operands of a timed call, and the proof that its result is right. The benchmark and the tuner share it.
#pragma once

#include <functional>
#include <vector>

#include "ballast/call.hpp"
#include "tools/trial/pattern.hpp"

namespace ballast::tools {

struct Verdict {
  bool right = false;
  double error = 0;  // the norm of the sampled errors over the norm of the sampled elements
};

class Trial {
 public:
  // Gives the call on some buffers. Two inputs may share a buffer; c is in the last.
  using CallOn = std::function<Call(Memory, const Buffers&)>;

  // Computes sampled elements of the result in long double.
  explicit Trial(const CallOn& call_on);

  // Gives every operand a buffer and random values.
  void load(Space& space) const;
  // Puts back what the call overwrites.
  void reset(Space& space) const;
  // Whether repeating the call without `reset` would drive its values out of range.
  [[nodiscard]] bool drifts() const;
  // Judges the result of one call after `load` or `reset`. An index is read from 32 bits and counts from `first_index`.
  [[nodiscard]] Verdict judge(Space& space, int first_index = 0) const;

 private:
  // A sum, with what bounds its rounding errors.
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
  Call call_;  // its views point to patterns
  std::vector<Sample> samples_;
};

}  // namespace ballast::tools
