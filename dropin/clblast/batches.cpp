// These are CLBlast's batched routines.
#include <functional>
#include <map>
#include <vector>

#include "core/error.hpp"
#include "dropin/clblast/symbols.hpp"

namespace clblast {
namespace {

// Holds the items of a batch that have the same scalars, with each operand's offsets.
struct Group {
  Any alpha, beta;
  std::array<std::vector<Index>, 3> offsets;

  [[nodiscard]] Index count() const { return std::ssize(offsets[0]); }
};

// CLBlast has scalars for each item, and Ballast for each batch. So the items that share theirs run as one batch.
StatusCode run_in_groups(Request on, size_t count, const std::function<std::pair<Any, Any>(size_t)>& scalars_of,
                         std::initializer_list<const size_t*> offsets,
                         const std::function<StatusCode(const Request&, const Group&)>& run) {
  on.require(static_cast<Index>(count) > 0, StatusCode::invalid_batch_count);
  on.require(std::ranges::count(offsets, nullptr) == 0, StatusCode::invalid_value);
  if (on.refusal() != StatusCode::success) return on.refusal();
  // The key is the scalars' bits, since NaN has no order.
  std::map<std::array<std::uint64_t, 4>, Group> groups;
  Group whole{.alpha = 1};
  const auto sort = [&] {
    for (size_t item = 0; item < count; ++item) {
      const auto [alpha, beta] = scalars_of(item);
      Group& group = groups[std::bit_cast<std::array<std::uint64_t, 4>>(std::array{alpha, beta})];
      group.alpha = alpha;
      group.beta = beta;
      for (size_t slot = 0; const size_t* list : offsets)
        group.offsets.at(slot++).push_back(static_cast<Index>(list[item]));
    }
    if (groups.size() == 1) return;
    for (size_t slot = 0; const size_t* list : offsets) whole.offsets.at(slot++).assign(list, list + count);
  };
  if (ballast::guarded(sort) != BALLAST_DONE) return StatusCode::out_of_host_memory;
  if (groups.size() == 1) return run(on, groups.begin()->second);
  // A bad item must not leave the others done.
  if (const StatusCode status = run(on.only_checking(), whole); status != StatusCode::success) return status;
  for (const auto& [key, group] : groups) {
    if (const StatusCode status = run(on.giving(nullptr), group); status != StatusCode::success) return status;
  }
  return on.skip();
}

}  // namespace

template <class T>
BALLAST_EXPORT StatusCode AxpyBatched(size_t n, const T* alphas, cl_mem x, const size_t* x_offsets, size_t incx,
                                      cl_mem y, const size_t* y_offsets, size_t incy, size_t count,
                                      cl_command_queue* queue, cl_event* event) {
  return run_in_groups(
      request<T>(queue, event).sizes({n}).increments(incx, incy).require(alphas != nullptr, StatusCode::invalid_value),
      count, [&](size_t item) { return std::pair(scalar(alphas[item]), Any()); }, {x_offsets, y_offsets},
      [&](const Request& on, const Group& group) {
        return ballast::axpy_batch(on, n, group.alpha, at(x, 0), incx, group.offsets[0].data(), at(y, 0), incy,
                                   group.offsets[1].data(), group.count());
      });
}

template <class T>
BALLAST_EXPORT StatusCode GemmBatched(Layout layout, Transpose op_a, Transpose op_b, size_t m, size_t n, size_t k,
                                      const T* alphas, cl_mem a, const size_t* a_offsets, size_t lda, cl_mem b,
                                      const size_t* b_offsets, size_t ldb, const T* betas, cl_mem c,
                                      const size_t* c_offsets, size_t ldc, size_t count, cl_command_queue* queue,
                                      cl_event* event) {
  return run_in_groups(
      request<T>(queue, event)
          .sizes({m, n, k})
          .require(alphas != nullptr && betas != nullptr, StatusCode::invalid_value),
      count, [&](size_t item) { return std::pair(scalar(alphas[item]), scalar(betas[item])); },
      {a_offsets, b_offsets, c_offsets},
      [&](const Request& on, const Group& group) {
        return ballast::gemm_batch(on, ours(layout), ours(op_a), ours(op_b), m, n, k, group.alpha, at(a, 0), lda,
                                   group.offsets[0].data(), at(b, 0), ldb, group.offsets[1].data(), group.beta,
                                   at(c, 0), ldc, group.offsets[2].data(), group.count());
      });
}

template <class T>
BALLAST_EXPORT StatusCode GemmStridedBatched(Layout layout, Transpose op_a, Transpose op_b, size_t m, size_t n,
                                             size_t k, T alpha, cl_mem a, size_t a_offset, size_t lda, size_t a_stride,
                                             cl_mem b, size_t b_offset, size_t ldb, size_t b_stride, T beta, cl_mem c,
                                             size_t c_offset, size_t ldc, size_t c_stride, size_t count,
                                             cl_command_queue* queue, cl_event* event) {
  return ballast::gemm_batch_strided(
      request<T>(queue, event).sizes({m, n, k}).require(static_cast<Index>(count) > 0, StatusCode::invalid_batch_count),
      ours(layout), ours(op_a), ours(op_b), m, n, k, scalar(alpha), at(a, a_offset), lda, a_stride, at(b, b_offset),
      ldb, b_stride, scalar(beta), at(c, c_offset), ldc, c_stride, count);
}

// clang-format off
CLBLAST_ALL(AxpyBatched, axpyBatched, 11) CLBLAST_ALL(GemmBatched, gemmBatched, 20)
CLBLAST_ALL(GemmStridedBatched, gemmStridedBatched, 23)
// clang-format on

}  // namespace clblast
