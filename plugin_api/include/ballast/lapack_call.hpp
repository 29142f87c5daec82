// LapackCall is the C++ counterpart of ballast_lapack_call. lapack_extension.h gives the meaning of each field.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "ballast/lapack_extension.h"
#include "ballast/view.hpp"

namespace ballast {

enum class LapackRoutine : std::uint32_t {
  getrf = BALLAST_GETRF,
  getrs = BALLAST_GETRS,
  gesv = BALLAST_GESV,
  getri = BALLAST_GETRI,
  gecon = BALLAST_GECON,
  potrf = BALLAST_POTRF,
  potrs = BALLAST_POTRS,
  posv = BALLAST_POSV,
  potri = BALLAST_POTRI,
  pocon = BALLAST_POCON,
  trtrs = BALLAST_TRTRS,
  trtri = BALLAST_TRTRI,
  geqrf = BALLAST_GEQRF,
  orgqr = BALLAST_ORGQR,
  ormqr = BALLAST_ORMQR,
  gels = BALLAST_GELS,
  gelsd = BALLAST_GELSD,
  syev = BALLAST_SYEV,
  syevd = BALLAST_SYEVD,
  syevr = BALLAST_SYEVR,
  sygv = BALLAST_SYGV,
  sygvd = BALLAST_SYGVD,
  gesvd = BALLAST_GESVD,
  gesdd = BALLAST_GESDD,
};

// An operand that the routine does not use has Type::none.
struct LapackCall {
  static constexpr std::size_t operand_count = 7;

  LapackRoutine routine = LapackRoutine::getrf;
  View a{};
  View b{};
  View u{};
  View vt{};
  View pivots{};
  View tau{};
  View values{};
  bool transpose = false;
  bool conjugate = false;
  bool from_right = false;
  bool infinity_norm = false;
  bool host_has_cpu = false;
  bool out_of_place = false;
  std::uint32_t choice = 0;
  std::array<double, 2> numbers{};
  Index* info = nullptr;
  Index* count = nullptr;
  std::uint32_t* ran_on_cpu = nullptr;
  const ballast_queue* queue = nullptr;
  CallersName name{};

  [[nodiscard]] constexpr Type type() const { return a.type; }
  [[nodiscard]] constexpr std::array<const View*, operand_count> operands() const {
    return {&a, &b, &u, &vt, &pivots, &tau, &values};
  }
  [[nodiscard]] constexpr std::array<View*, operand_count> operands() {
    return {&a, &b, &u, &vt, &pivots, &tau, &values};
  }
};

// Converts a LapackCall to a descriptor, which points into this object and is valid only while it lives.
class AbiLapackCall {
 public:
  explicit AbiLapackCall(const LapackCall& call) {
    std::array<const ballast_view*, LapackCall::operand_count> given{};
    for (std::size_t slot = 0; slot < views_.size(); ++slot) {
      views_[slot] = to_abi(*call.operands()[slot]);
      if (call.operands()[slot]->type != Type::none) given[slot] = &views_[slot];
    }
    const auto flag = [](bool set, std::uint32_t bit) { return set ? bit : 0U; };
    call_ = {.size = sizeof(ballast_lapack_call),
             .routine = static_cast<std::uint32_t>(call.routine),
             .flags = flag(call.transpose, BALLAST_LAPACK_TRANSPOSE) | flag(call.conjugate, BALLAST_LAPACK_CONJUGATE) |
                      flag(call.from_right, BALLAST_LAPACK_FROM_RIGHT) |
                      flag(call.infinity_norm, BALLAST_LAPACK_INFINITY_NORM) |
                      flag(call.host_has_cpu, BALLAST_LAPACK_HOST_HAS_CPU) |
                      flag(call.out_of_place, BALLAST_LAPACK_OUT_OF_PLACE),
             .choice = call.choice,
             .a = given[0],
             .b = given[1],
             .u = given[2],
             .vt = given[3],
             .pivots = given[4],
             .tau = given[5],
             .values = given[6],
             .queue = call.queue,
             .numbers = {call.numbers[0], call.numbers[1]},
             .info = call.info,
             .count = call.count,
             .ran_on_cpu = call.ran_on_cpu};
  }
  AbiLapackCall(const AbiLapackCall&) = delete;
  AbiLapackCall& operator=(const AbiLapackCall&) = delete;

  [[nodiscard]] const ballast_lapack_call* get() const { return &call_; }

 private:
  std::array<ballast_view, LapackCall::operand_count> views_{};
  ballast_lapack_call call_{};
};

}  // namespace ballast
