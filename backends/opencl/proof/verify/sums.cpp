#include "backends/opencl/proof/verify/sums.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstring>
#include <limits>

#include "backends/opencl/driver/kernel_fault.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

// These two are laid out as in verify.cl.
struct KernelMatrix {
  Index offset, row_stride, col_stride, rows, cols;
  std::int32_t side, mirrored, hermitian, conjugate, unit_diagonal, along_rows;
};
template <class Part>
struct KernelSum {
  Part re, im, size, largest, spread, stamp;
};

KernelMatrix kernel_matrix(const Factor& matrix) {
  const View& view = matrix.view;

  return {view.offset,
          view.row_stride,
          view.col_stride,
          view.rows,
          view.cols,
          view.structure == Structure::general ? 0 : (view.upper ? -1 : 1),
          !matrix.is_output && is_mirrored(view),
          is_hermitian(view),
          view.conjugate,
          view.unit_diagonal,
          runs_along_rows(view)};
}

// Returns a number that is exact in any precision, and differs from what earlier launches or processes have left in
// device memory.
double fresh_stamp() {
  static std::atomic<std::uint64_t> next = std::chrono::steady_clock::now().time_since_epoch().count();
  return static_cast<double>(1 + next++ % (1U << 23));
}

// Returns how many parts to split each sum into: no more than the device runs at once, and each with enough work.
Index parts_for(Index count, Index length, const DeviceInfo& device) {
  const Index wanted = std::min(device.compute_units * 1024 / count, length / 16);
  return static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(std::clamp<Index>(wanted, 1, 128))));
}

template <class Part>
std::vector<Sum> read_sums(const void* bytes, Index count, Part stamp) {
  std::vector<Sum> sums;
  sums.reserve(count);
  for (const KernelSum<Part>& sum : std::span(static_cast<const KernelSum<Part>*>(bytes), count)) {
    if (sum.stamp != stamp) throw Error(Status::failed, "results cannot be verified, as the verifier does not run");
    sums.push_back({{sum.re, sum.im}, sum.size, sum.largest, sum.spread});
  }
  return sums;
}

}  // namespace

Program verifier_program(Type type) { return {{"verify.cl"}, type}; }

Sums::Sums(Device& device, Sequence& sequence, Type type, double least, double own_rounding,
           std::pmr::memory_resource& staging)
    : device_(device),
      sequence_(sequence),
      type_(computed_type(type)),
      least_(least),
      own_rounding_(own_rounding),
      staging_(staging),
      program_(verifier_program(type)) {}

Sums::Transfer::~Transfer() {
  if (done.get() != nullptr) clWaitForEvents(1, &done.get());
  owner.deallocate(bytes, size);
}

template <class T>
SharedBlock Sums::upload(std::span<const T> values) {
  SharedBlock block = borrow(static_cast<Index>(values.size_bytes()));
  Transfer& transfer = transfers_.emplace_back(staging_, values.size_bytes());
  std::memcpy(transfer.bytes, values.data(), values.size_bytes());
  block->last_use = transfer.done =
      sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
        return queue.enqueue_write_buffer_async(block->buffer, 0, values.size_bytes(), transfer.bytes, awaited);
      });
  return block;
}

Probe Sums::upload_signs(std::span<const std::uint64_t> bits, Index count) {
  return visit_type(type_, [&]<class T>(T) {
    std::vector<T> signs(count);
    for (Index j = 0; j < count; ++j) signs[j] = 1 - 2 * static_cast<Real<T>>(bits[j / 64] >> j % 64 & 1);
    return Probe{upload<T>(signs), upload<Real<T>>(std::vector<Real<T>>(count, 1))};
  });
}

Places Sums::upload_places(std::span<const Place> places) { return {upload(places), std::ssize(places)}; }

Enqueued Sums::project(const Factor& matrix, const Probe& probe, double rounding) {
  return add_up("verify_project", matrix.view.rows, matrix.view.cols,
                std::tuple{matrix.view, kernel_matrix(matrix), use(probe.values), Index{0}, use(probe.weights)},
                rounding);
}

Fetch Sums::project_triangle(const View& left, const View& right, const Probe& signs, const Probe& inner, bool upper,
                             bool with_diagonal) {
  const View running = use(borrow(right.rows * right.cols * bytes_of(type_)));
  launch("verify_run_up", right.rows,
         {running, right, kernel_matrix({right}), use(signs.values), std::int32_t{upper}, std::int32_t{with_diagonal}});
  return add_up("verify_project", left.rows, left.cols,
                std::tuple{left, kernel_matrix({left}), running, right.rows, use(inner.weights)})
      .fetch;
}

Fetch Sums::sample(const View& left, const View& right, const Places& places) {
  const Index count = places.count;
  return add_up("verify_sample", count, left.cols,
                std::tuple{left, kernel_matrix({left}), right, kernel_matrix({right.transposed()}), use(places.block),
                           count})
      .fetch;
}

Fetch Sums::pick(const Factor& matrix, const Places& places) {
  const Index count = places.count;
  return add_up("verify_pick", count, 1, std::tuple{matrix.view, kernel_matrix(matrix), use(places.block), count})
      .fetch;
}

SharedBlock Sums::borrow(Index bytes) {
  SharedBlock block = device_.buffers.take(bytes, sequence_);
  sequence_.wait_for(block->last_use);
  return block;
}

View Sums::use(const SharedBlock& block) {
  in_use_.push_back(block);
  return {.type = type_, .memory = Memory::opencl, .data = block->buffer.get()};
}

void Sums::launch(std::string_view kernel, Index items, const Arguments& arguments) {
  const Index group = std::min<Index>(128, device_.info.longest_group());
  const Launch launch{program_, kernel, {divide_up(items, group)}, {group}, arguments};
  try {
    const compute::event& event = device_.enqueue_unproven(launch, {}, sequence_);
    for (const SharedBlock& block : in_use_) block->last_use = event;
  } catch (const KernelFault& fault) {
    // No parameters are to blame for this one.
    throw Error(Status::failed, "results cannot be verified, as the verifier {}", fault.what());
  }
}

template <class... Operands>
Enqueued Sums::add_up(std::string_view kernel, Index count, Index length, const std::tuple<Operands...>& operands,
                      double rounding) {
  return visit_type(type_, [&]<class T>(T) {
    using Part = Real<T>;
    const Index parts = parts_for(count, length, device_.info);
    const Index bytes = count * static_cast<Index>(sizeof(KernelSum<Part>));
    const auto stamp = static_cast<Part>(fresh_stamp());
    const SharedBlock sums = borrow(parts * bytes);
    Arguments arguments{use(sums), parts, stamp, static_cast<Part>(least_)};
    std::apply([&](const Operands&... each) { arguments.append(each...); }, operands);
    launch(kernel, count * parts, arguments);

    // Sizes are added in the operands' own precision.
    const Index roundings = length / parts + parts + 16;
    const Part round_up = std::exp(static_cast<Part>(roundings) * std::numeric_limits<Part>::epsilon());
    Probe probe{borrow(count * bytes_of(type_)), borrow(count * bytes_of(real_type(type_)))};
    launch("verify_fold", count,
           {use(sums), parts, stamp, count, round_up, static_cast<Part>(own_rounding_), static_cast<Part>(rounding),
            use(probe.values), use(probe.weights)});
    in_use_.clear();

    Transfer& transfer = transfers_.emplace_back(staging_, bytes);
    sums->last_use = transfer.done =
        sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
          return queue.enqueue_read_buffer_async(sums->buffer, 0, bytes, transfer.bytes, awaited);
        });
    const auto fetch = [&transfer, count, stamp] {
      transfer.done.wait();
      return read_sums<Part>(transfer.bytes, count, -stamp);
    };
    return Enqueued{fetch, std::move(probe)};
  });
}

}  // namespace ballast::opencl
