#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "ballast/ballast.hpp"

namespace ballast::test {

// A test on buffers and a queue that Ballast has made. Strict mode fails any call that leaves OpenCL.
class OnOwnQueue : public testing::Test {
 protected:
  template <class T>
  static std::vector<T> contents(const Buffer<T>& buffer) {
    std::vector<T> elements(buffer.size());
    const Result read = buffer.read(elements);
    EXPECT_TRUE(read) << read.message();
    return elements;
  }

  // Shared, so that each kernel is built and checked once.
  static const Handle& shared() {
    static const Handle& handle =
        *new Handle(Handle({.strict = BALLAST_SWITCH_ON, .backend = "opencl"}).with_own_queue());
    return handle;
  }

  const Handle& device = shared();
  const Handle reference{{.backend = "reference"}};
};

// Returns small whole numbers that are not zero, so that every sum and product is exact.
template <class T>
std::vector<T> whole_numbers(Index count, int seed) {
  std::vector<T> numbers;
  for (Index i = 0; i < count; ++i) {
    const auto part = [&](int shift) {
      return static_cast<float>((i * i + 3 * i * seed + seed + shift) % 7 % 4 * 2 - 3);
    };
    if constexpr (is_complex(type_of<T>)) {
      numbers.emplace_back(part(0), part(2));
    } else {
      numbers.emplace_back(part(0));
    }
  }
  return numbers;
}

template <class T>
std::vector<Scalar> values_of(const std::vector<T>& elements) {
  std::vector<Scalar> values;
  values.reserve(elements.size());
  for (const T element : elements) values.emplace_back(static_cast<Computed<T>>(element));
  return values;
}

inline testing::AssertionResult done(const Result& result) {
  return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.message();
}

}  // namespace ballast::test
