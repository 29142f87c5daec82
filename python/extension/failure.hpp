#pragma once

#include <stdexcept>

#include "ballast/ballast.hpp"

namespace ballast::python {

// Python sees this as BallastError.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A bad argument becomes a ValueError.
inline void require_success(const Result& result) {
  if (result.status() == Status::invalid) throw std::invalid_argument(result.message());
  if (!result) throw Failure(result.message());
}

}  // namespace ballast::python
