// A routine's samples are calls with every choice of layout, transpose, triangle, side and increment, and with each
// size both large and 1. They are made up from the types of its parameters, so that no routine needs a list of its own.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "runtime/api/runner.hpp"

namespace ballast::api {

// Makes up the arguments of one call after another.
class Sampler {
 public:
  // The arguments must be asked for in the order of the parameters.
  template <class P>
  P next() {
    const bool follows_array = std::exchange(follows_array_, false);
    if constexpr (std::is_same_v<P, Index>) {
      // After an array comes its increment or its leading dimension. The routine refuses the value that does not suit.
      return pick(2) == 0 ? 1 : follows_array ? 4 * order : order;
    } else if constexpr (std::is_enum_v<P>) {
      return static_cast<P>(static_cast<int>(first_choice(P{})) + pick(std::is_same_v<P, Op> ? 3 : 2));
    } else if constexpr (std::is_same_v<P, Window>) {
      return {{32, 3, 1, 1, 1}, {32, 3, 1, 1, 1}, pick(2)};
    } else if constexpr (std::is_pointer_v<P>) {
      static constexpr std::array<std::remove_pointer_t<P>, 5> rotation{};
      return rotation.data();
    } else if constexpr (std::is_constructible_v<P, ballast_array>) {
      follows_array_ = true;
      return P(ballast_on_host(&untouched_.at(arrays_++)));
    } else {
      return P(2);
    }
  }

  // Moves on to the next call. Returns false if that was the last.
  bool advance() {
    arrays_ = 0;
    follows_array_ = false;
    return (rest_ = ++number_) < std::exchange(count_, 1);
  }

 private:
  // Calls this large reach every part of a plan.
  static constexpr Index order = 2500;

  static constexpr Layout first_choice(Layout /*any*/) { return Layout::row_major; }
  static constexpr Op first_choice(Op /*any*/) { return Op::none; }
  static constexpr Uplo first_choice(Uplo /*any*/) { return Uplo::upper; }
  static constexpr Diag first_choice(Diag /*any*/) { return Diag::non_unit; }
  static constexpr Side first_choice(Side /*any*/) { return Side::left; }

  // The number of the call has one digit for each choice.
  int pick(int choices) {
    count_ *= choices;
    return std::exchange(rest_, rest_ / choices) % choices;
  }

  int number_ = 0, rest_ = 0, count_ = 1;
  bool follows_array_ = false;
  std::size_t arrays_ = 0;
  std::array<Scalar, 4> untouched_{};
};

struct SampledRoutine {
  std::string_view name;
  ballast_status (*call)(const Runner& on, Sampler& sampler);
};

// Returns the BLAS routines and the extensions, without the batched ones.
std::span<const SampledRoutine> sampled_routines();

}  // namespace ballast::api
