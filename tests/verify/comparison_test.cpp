// The verifier's judgement, with the reference standing in for the kernels that it judges.
#include "backends/opencl/proof/verify/comparison.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "tests/device/buffered_call.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/device/problem.hpp"
#include "tests/support/skip.hpp"

#ifdef __SSE__
#include <pmmintrin.h>
#endif

namespace ballast::test {
namespace {

using opencl::Fill;
using opencl::Findings;
using opencl::Role;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Uniform in (-1, 1), times a power of two from `lowest` to `highest`.
Fill scaled_noise(int lowest, int highest) {
  return [random = std::make_shared<std::mt19937_64>(1), lowest, highest](Index, Index) {
    const auto part = [&] {
      const int exponent = std::uniform_int_distribution(lowest, highest)(*random);
      return std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(*random), exponent);
    };
    return Scalar{part(), part()};
  };
}

Fill noise() { return scaled_noise(0, 0); }

Fill with_element(Fill fill, Index row, Index col, double value) {
  return [=, fill = std::move(fill)](Index i, Index j) { return i == row && j == col ? value : fill(i, j); };
}

// Keeps a solve well conditioned.
Fill heavy_diagonal() {
  return [fill = noise()](Index i, Index j) { return i == j ? fill(i, j) / 4.0 + 1.0 : fill(i, j) / 8.0; };
}

struct Data {
  std::string name;
  Fill a = heavy_diagonal();
  Fill b = noise();
  Fill c = noise();
  Scalar alpha{0.75, -0.5};
  Scalar beta = -1.25;
};

// A call whose result the reference computes, and a test may then spoil.
class Trial {
 public:
  Trial(const Call& model, const opencl::CheckShape& shape, const Data& data)
      : call_(opencl::resized(model, shape)),
        a_(call_.a, 1, Role::input, data.a),
        b_(call_.b, 1, Role::input, data.b),
        c_(call_.c, 1, Role::output, data.c) {
    const auto rounded = [&](Scalar value) {
      return visit_type(computed_type(call_.type()), [&]<class T>(T) { return Scalar(scalar_as<T>(value)); });
    };
    call_.alpha = rounded(data.alpha);
    call_.beta = has_beta(call_.operation) ? rounded(data.beta) : 0;
    call_.a = a_.view();
    call_.b = b_.view();
    call_.c = c_.view();
    buffered_.emplace(call_);
    comparison_.emplace(buffered_->call(), callers_device(), sequence_, random_);
  }

  [[nodiscard]] const Call& call() const { return call_; }
  void compute() { reference::run(call_); }

  template <class Change>
  void change(Index i, Index j, const Change& changed) {
    visit_stored_type(call_.type(), [&]<class T>(T) {
      T& element = static_cast<T*>(call_.c.data)[call_.c.position(i, j)];
      element = scalar_as<T>(changed(Scalar(widened(element))));
    });
  }

  Findings judge() {
    buffered_->upload_output();
    comparison_->follow();
    return comparison_->judge();
  }

 private:
  Call call_;
  opencl::Operand a_, b_, c_;
  std::mt19937_64 random_{7};
  opencl::Sequence sequence_{callers_device().queue};
  std::optional<BufferedCall> buffered_;
  std::optional<opencl::Comparison> comparison_;
};

class Judging : public testing::TestWithParam<Type> {
 protected:
  void SetUp() override {
    SKIP_UNLESS(!needs_float64(GetParam()) || selected_device().supports_extension("cl_khr_fp64"), "double precision");
  }

  static bool wide() { return needs_float64(GetParam()); }

  static std::vector<Call> models() {
    std::vector<Call> all = level3_models(GetParam());
    all.push_back(gemm_model(GetParam()));
    all.back().c.structure = Structure::triangular;
    std::erase_if(all, std::not_fn(has_supported_types));
    return all;
  }

  static std::vector<Data> awkward_data() {
    const bool narrow = GetParam() == Type::float16;
    const int top = wide() ? 1023 : narrow ? 15 : 127, tiny = wide() ? -1060 : narrow ? -26 : -140;
    const Fill tenths = [](Index, Index) { return Scalar(0.1, 0.1); };
    const Fill wild = scaled_noise(-top / 3, top / 3), any = scaled_noise(tiny, top);
    const Fill subnormal = scaled_noise(tiny, tiny + 20), huge = scaled_noise(top - 20, top - 20);
    const Fill root = scaled_noise(tiny / 2, tiny / 2 + 8), brink = scaled_noise(top / 2 - 3, top / 2);
    return {{"roundings that all lean one way", tenths, tenths, tenths},
            {"ill-scaled", wild, wild, wild},
            {"every exponent", any, any, any},
            {"subnormal times huge", subnormal, huge, subnormal},
            {"huge times subnormal", huge, subnormal, noise()},
            {"products that underflow", root, root, subnormal},
            {"products that may overflow", brink, brink, huge},
            {.name = "ill-conditioned", .a = noise()},
            {.name = "singular", .a = with_element(heavy_diagonal(), 5, 5, 0)},
            {.name = "a tiny alpha", .a = brink, .b = brink, .alpha = std::ldexp(1, tiny), .beta = std::ldexp(1, tiny)},
            {.name = "a huge alpha", .a = root, .b = root, .c = root, .alpha = std::ldexp(1, top - 20)},
            {.name = "NaN in a", .a = with_element(heavy_diagonal(), 3, 3, not_a_number)},
            {.name = "Inf in a", .a = with_element(heavy_diagonal(), 3, 3, infinity)},
            {.name = "Inf in b", .b = with_element(noise(), 3, 3, infinity)},
            {.name = "NaN in c", .c = with_element(noise(), 3, 3, not_a_number)},
            {.name = "NaN in alpha", .alpha = not_a_number},
            {.name = "Inf in beta", .beta = infinity}};
  }

  template <class Compute>
  static void expect_no_false_alarm(const Compute& compute) {
    for (const Data& data : awkward_data()) {
      for (const Call& model : models()) {
        Trial trial(model, {37, 21, 70}, data);
        compute(trial);
        const Findings findings = trial.judge();
        EXPECT_EQ(findings.wrong, 0) << data.name << ", " << summary(trial.call()) << ": " << findings.first_wrong;
      }
    }
  }
};

TEST_P(Judging, DecidesEveryProbeOfARightResult) {
  for (const opencl::CheckShape& shape : {opencl::CheckShape{2, 3, 2}, {45, 130, 301}}) {
    for (const Call& model : models()) {
      Trial trial(model, shape, {});
      trial.compute();
      const Findings findings = trial.judge();
      EXPECT_EQ(findings.wrong + findings.undecided, 0) << summary(trial.call()) << ": " << findings.first_wrong;
    }
  }
}

TEST_P(Judging, RaisesNoFalseAlarm) {
  expect_no_false_alarm([](Trial& trial) { trial.compute(); });
}

#ifdef __SSE__
TEST_P(Judging, AllowsADeviceToFlushSubnormals) {
  expect_no_false_alarm([](Trial& trial) {
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    trial.compute();
    _mm_setcsr(mode);
  });
}
#endif

TEST_P(Judging, FindsOneWrongElementWhereverItIs) {
  const double error = wide() ? 1e-9 : is_half(GetParam()) ? 2 : 0.05;
  for (const Call& model : models()) {
    Trial trial(model, {40, 33, 20}, {});
    trial.compute();
    const View& c = trial.call().c;
    for (Index j = 0; j < c.cols; j += 4) {
      const Range rows = c.stored_rows(j);
      for (const Index i : {rows.begin, (rows.begin + rows.end) / 2, rows.end - 1}) {
        trial.change(i, j, [&](Scalar value) { return value + error; });
        EXPECT_GT(trial.judge().wrong, 0) << summary(trial.call()) << " at " << i << ", " << j;
        trial.change(i, j, [&](Scalar value) { return value - error; });
      }
    }
  }
}

TEST_P(Judging, FindsANaNThatTheOperandsDoNotExplain) {
  for (const Call& model : models()) {
    Trial trial(model, {40, 33, 20}, {});
    trial.compute();
    trial.change(17, 17, [](Scalar) { return not_a_number; });
    EXPECT_THAT(trial.judge().first_wrong, testing::HasSubstr("not finite")) << summary(trial.call());
  }
}

// One NaN in b reaches every projection, so only the sampled elements can tell.
TEST_P(Judging, FindsLostPrecisionBesideANaN) {
  Trial trial(gemm_model(GetParam()), {40, 33, 20}, {.b = with_element(noise(), 3, 3, not_a_number)});
  trial.compute();
  for (Index j = 0; j < 33; ++j) {
    for (Index i = 0; i < 40; ++i)
      trial.change(i, j, [](Scalar value) {
        return value * (wide() ? 1 + 1e-11 : is_half(GetParam()) ? 1.03 : 1.001);
      });
  }
  const Findings findings = trial.judge();
  EXPECT_GE(findings.undecided, 40);
  EXPECT_THAT(findings.first_wrong, testing::StartsWith("element"));
}

INSTANTIATE_TEST_SUITE_P(Precisions, Judging, testing::ValuesIn(all_precisions),
                         [](const auto& test) { return std::string(precision_name(test.param)); });

}  // namespace
}  // namespace ballast::test
