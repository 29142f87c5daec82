// A Request runs one of CLBlast's routines through the routine of that name in ballast.hpp.
//
// That routine is always called on complex doubles, and the request then gives the views their true type. So each is
// compiled once, not once for each precision.
#pragma once

#include <initializer_list>

#include "ballast/ballast.hpp"
#include "dropin/clblast/types.hpp"

namespace clblast {

using ballast::Index;
using Any = ballast::Scalar;

class Request {
 public:
  Request(ballast::Type type, cl_command_queue* queue, cl_event* event);

  // Unlike BLAS, CLBlast refuses an extent or an increment of 0. The first refusal is what the routine returns.
  Request& sizes(std::initializer_list<size_t> extents);
  Request& increments(size_t x, size_t y = 1, size_t z = 1);
  Request& require(bool holds, StatusCode otherwise);
  [[nodiscard]] StatusCode refusal() const { return refusal_; }

  // Returns the same request with another place for its event, which may be null.
  [[nodiscard]] Request giving(cl_event* event) const;
  // Returns a request that checks the arguments and buffers, and runs nothing.
  [[nodiscard]] Request only_checking() const;
  [[nodiscard]] cl_command_queue queue() const { return queue_; }
  [[nodiscard]] cl_event* event() const { return event_; }

  // The routines of ballast.hpp call these three.
  [[nodiscard]] StatusCode run(ballast::Call call) const noexcept;
  [[nodiscard]] StatusCode skip(ballast::Type /*type*/ = {}) const noexcept;
  [[nodiscard]] StatusCode reject(const char* routine, const ballast::detail::BadArgument& bad) const noexcept;

 private:
  ballast::Type type_;
  cl_command_queue queue_;
  cl_event* event_;
  StatusCode refusal_ = StatusCode::success;
  bool only_checks_ = false;
};

template <class T>
Request request(cl_command_queue* queue, cl_event* event) {
  return {ballast::type_of<std::conditional_t<std::is_same_v<T, Half>, ballast::Float16, T>>, queue, event};
}

// These convert CLBlast's arguments to Ballast's.

template <class T = Any>
ballast::Array<T> at(cl_mem buffer, size_t offset) {
  return {buffer, static_cast<Index>(offset)};
}

template <class T>
Any scalar(T value) {
  if constexpr (std::is_same_v<T, Half>) {
    return static_cast<float>(std::bit_cast<ballast::Float16>(value));
  } else {
    return Any(value);
  }
}

constexpr ballast::Layout ours(Layout layout) { return static_cast<ballast::Layout>(layout); }
constexpr ballast::Op ours(Transpose op) { return static_cast<ballast::Op>(op); }
constexpr ballast::Uplo ours(Triangle uplo) { return static_cast<ballast::Uplo>(uplo); }
constexpr ballast::Diag ours(Diagonal diag) { return static_cast<ballast::Diag>(diag); }
constexpr ballast::Side ours(Side side) { return static_cast<ballast::Side>(side); }

}  // namespace clblast
