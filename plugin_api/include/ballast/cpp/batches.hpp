// A batched routine solves many problems of one shape in one call. Each array and its leading dimension or increment
// are followed by its spacing, in elements: either a stride between the items, or a host array with the offset of each
// item. The count comes last. Items may share inputs, but outputs that overlap are rejected.
#pragma once

#include <array>
#include <type_traits>

#include "ballast/cpp/level1.hpp"
#include "ballast/cpp/level2.hpp"
#include "ballast/cpp/level3.hpp"
#include "ballast/cpp/overlap.hpp"

namespace ballast {
namespace detail {

template <class Spacing>
struct Spaced {
  View Call::*operand = nullptr;
  // This holds the array's name, and the position of its spacing in the batched routine's arguments.
  Parameter parameter{};
  Spacing spacing{};
};

// Takes the place of a Handle in an unbatched routine, and runs that routine's call as a batch. The output must be the
// last operand, and the count must be the argument right after its spacing.
template <class On, class Spacing, std::size_t operand_count>
struct Batch {
  const On& on;
  const char* routine;
  Type type;
  std::array<Spaced<Spacing>, operand_count> operands;
  Index count;

  [[nodiscard]] constexpr auto run(Call call) const {
    if (count <= 0) return skip(type);
    call.batch_count = count;
    call.name = {routine};
    for (const auto& [operand, parameter, spacing] : operands) {
      View& view = call.*operand;
      if constexpr (std::is_pointer_v<Spacing>) {
        if (spacing == nullptr) return on.reject(routine, BadArgument{parameter, "offsets_"}.in(type));
        view.batch_stride = 1;
        view.batch_places = spacing;
      } else {
        if (operand == &Call::c && Lattice(view).collides_in_batch(spacing, count)) {
          return on.reject(routine, BadArgument{parameter, "stride_", BadArgument::Fault::overlap, spacing}.in(type));
        }
        view.batch_stride = spacing;
      }
    }
    return on.run(call);
  }

  [[nodiscard]] constexpr bool has_device_numbers() const { return scalars_are_multiplied(on); }

  [[nodiscard]] constexpr auto skip(Type /*type*/) const {
    if (count >= 0) return on.skip(type);
    const Parameter parameter{operands.back().parameter.position + 1, "count"};
    return on.reject(routine, BadArgument{parameter, "", BadArgument::Fault::too_small, count}.in(type));
  }

  constexpr auto reject(const char* /*plain*/, BadArgument bad) const {
    if (count == 0 && bad.fault == BadArgument::Fault::null) return on.skip(type);
    for (const auto& operand : operands) bad.parameter.position += bad.parameter.position >= operand.parameter.position;
    return on.reject(routine, bad);
  }
};

template <class Spacing>
struct GemmBatch {
  const char* name;

  template <class On = Handle, WritableOrHalf C>
  auto operator()(const On& on, Layout layout, Op op_a, Op op_b, Index m, Index n, Index k, Number<C> alpha, Input<C> a,
                  Index lda, Spacing a_items, Input<C> b, Index ldb, Spacing b_items, Number<C> beta, C c, Index ldc,
                  Spacing c_items, Index count) const {
    const Batch<On, Spacing, 3> batch{
        on,
        name,
        type_of<Value<C>>,
        {{{&Call::a, {9, "a"}, a_items}, {&Call::b, {12, "b"}, b_items}, {&Call::c, {16, "c"}, c_items}}},
        count};
    return gemm(batch, layout, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
  }
};

template <class Spacing>
struct GemvBatch {
  const char* name;

  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Layout layout, Op op, Index m, Index n, Number<Y> alpha, Input<Y> a, Index lda,
                  Spacing a_items, Input<Y> x, Index incx, Spacing x_items, Number<Y> beta, Y y, Index incy,
                  Spacing y_items, Index count) const {
    const Batch<On, Spacing, 3> batch{
        on,
        name,
        type_of<Value<Y>>,
        {{{&Call::a, {7, "a"}, a_items}, {&Call::b, {10, "x"}, x_items}, {&Call::c, {14, "y"}, y_items}}},
        count};
    return gemv(batch, layout, op, m, n, alpha, a, lda, x, incx, beta, y, incy);
  }
};

template <class Spacing>
struct AxpyBatch {
  const char* name;

  template <class On = Handle, WritableOrHalf Y>
  auto operator()(const On& on, Index n, Number<Y> alpha, Input<Y> x, Index incx, Spacing x_items, Y y, Index incy,
                  Spacing y_items, Index count) const {
    const Batch<On, Spacing, 2> batch{
        on, name, type_of<Value<Y>>, {{{&Call::a, {5, "x"}, x_items}, {&Call::c, {8, "y"}, y_items}}}, count};
    return axpy(batch, n, alpha, x, incx, y, incy);
  }
};

template <class Spacing>
struct TrsmBatch {
  const char* name;

  template <class On = Handle, WritableOrHalf B>
  auto operator()(const On& on, Layout layout, Side side, Uplo uplo, Op op, Diag diag, Index m, Index n,
                  Number<B> alpha, Input<B> a, Index lda, Spacing a_items, B b, Index ldb, Spacing b_items,
                  Index count) const {
    const Batch<On, Spacing, 2> batch{
        on, name, type_of<Value<B>>, {{{&Call::a, {10, "a"}, a_items}, {&Call::c, {13, "b"}, b_items}}}, count};
    return trsm(batch, layout, side, uplo, op, diag, m, n, alpha, a, lda, b, ldb);
  }
};

}  // namespace detail

inline constexpr detail::GemmBatch<Index> gemm_batch_strided{"gemm_batch_strided"};
inline constexpr detail::GemvBatch<Index> gemv_batch_strided{"gemv_batch_strided"};
inline constexpr detail::AxpyBatch<Index> axpy_batch_strided{"axpy_batch_strided"};
inline constexpr detail::TrsmBatch<Index> trsm_batch_strided{"trsm_batch_strided"};

inline constexpr detail::GemmBatch<const Index*> gemm_batch{"gemm_batch"};
inline constexpr detail::GemvBatch<const Index*> gemv_batch{"gemv_batch"};
inline constexpr detail::AxpyBatch<const Index*> axpy_batch{"axpy_batch"};
inline constexpr detail::TrsmBatch<const Index*> trsm_batch{"trsm_batch"};

}  // namespace ballast
