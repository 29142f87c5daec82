#include "backends/opencl/verify/sums.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <limits>

#include "backends/opencl/device/kernel_fault.hpp"
#include "support/call_facts.hpp"

namespace ballast::opencl {
namespace {

// These two are laid out as in verify.cl.
struct KernelMatrix {
  Index offset, row_stride, col_stride, rows, cols;
  std::int32_t side, mirrored, hermitian, conjugate, unit_diagonal, along_rows;
};
template <class Part>
struct KernelSum {
  Part re, im, size, largest, stamp;
};

KernelMatrix kernel_matrix(const Factor& matrix) {
  const View& view = matrix.view;
  const bool hermitian = view.structure == Structure::hermitian;
  return {view.offset,
          view.row_stride,
          view.col_stride,
          view.rows,
          view.cols,
          view.structure == Structure::general ? 0 : (view.upper ? -1 : 1),
          !matrix.is_output && (hermitian || view.structure == Structure::symmetric),
          hermitian,
          view.conjugate,
          view.unit_diagonal,
          runs_along_rows(view)};
}

// Exact in any precision, and unlike what earlier launches, or processes, have left in device memory.
double fresh_stamp() {
  static std::atomic<std::uint64_t> next = std::chrono::steady_clock::now().time_since_epoch().count();
  return static_cast<double>(1 + next++ % (1U << 23));
}

// Enough to fill the device, while each part has work to do.
Index parts_for(Index count, Index length, const DeviceInfo& device) {
  const Index wanted = std::min(device.compute_units * 2048 / count, length / 16);
  return static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(std::clamp<Index>(wanted, 1, 128))));
}

}  // namespace

Program verifier_program(Type type) { return {{"verify.cl"}, type}; }

Sums::Sums(Device& device, Sequence& sequence, Type type, double least)
    : device_(device), sequence_(sequence), type_(type), least_(least), program_(verifier_program(type)) {}

std::vector<Sum> Sums::project(const Factor& matrix, const Probe& probe) {
  return add_up(
      "verify_project", matrix.view.rows, matrix.view.cols,
      {matrix.view, kernel_matrix(matrix), upload_values(probe.values), Index{0}, upload_weights(probe.weights)});
}

std::vector<Sum> Sums::project_triangle(const View& left, const View& right, std::span<const Scalar> x,
                                        std::span<const double> weights, bool upper, bool with_diagonal) {
  const View running = borrow(right.rows * right.cols * bytes_of(type_));
  const View x_buffer = upload_values(x), weight_buffer = upload_weights(weights);
  launch("verify_run_up", right.rows,
         {running, right, kernel_matrix({right}), x_buffer, std::int32_t{upper}, std::int32_t{with_diagonal}});
  return add_up("verify_project", left.rows, left.cols,
                {left, kernel_matrix({left}), running, right.rows, weight_buffer});
}

std::vector<Sum> Sums::sample(const View& left, const View& right, std::span<const Place> places) {
  return add_up("verify_sample", std::ssize(places), left.cols,
                {left, kernel_matrix({left}), right, kernel_matrix({right.transposed()}), upload(std::as_bytes(places)),
                 Index{std::ssize(places)}});
}

std::vector<Sum> Sums::pick(const Factor& matrix, std::span<const Place> places) {
  return add_up("verify_pick", std::ssize(places), 1,
                {matrix.view, kernel_matrix(matrix), upload(std::as_bytes(places)), Index{std::ssize(places)}});
}

View Sums::borrow(Index bytes) {
  const BufferPool::Lease& block = borrowed_.emplace_back(device_.buffers.take(bytes, sequence_.queue()));
  sequence_.wait_for(block->last_use);
  return {.type = type_, .memory = Memory::opencl, .data = block->buffer.get()};
}

View Sums::upload(std::span<const std::byte> bytes) {
  const View view = borrow(std::ssize(bytes));
  sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_write_buffer(borrowed_.back()->buffer, 0, bytes.size(), bytes.data(), awaited);
  });
  return view;
}

View Sums::upload_values(std::span<const Scalar> values) {
  return visit_type(type_, [&]<class T>(T) {
    std::vector<T> rounded(values.size());
    std::ranges::transform(values, rounded.begin(), scalar_as<T>);
    return upload(std::as_bytes(std::span(rounded)));
  });
}

View Sums::upload_weights(std::span<const double> weights) {
  if (needs_float64(type_)) return upload(std::as_bytes(weights));
  const std::vector<float> rounded(weights.begin(), weights.end());
  return upload(std::as_bytes(std::span(rounded)));
}

void Sums::launch(std::string_view kernel, Index items, std::vector<Argument> arguments) {
  const Index group = std::min({Index{128}, device_.info.max_group_size, device_.info.max_group_extents[0]});
  const Step step{{program_, kernel, {divide_up(items, group)}, {group}, std::move(arguments)}};
  try {
    const compute::event& event = device_.enqueue({}, step, {}, sequence_);
    for (const BufferPool::Lease& block : borrowed_) block->last_use = event;
  } catch (const KernelFault& fault) {
    // No parameters are to blame for this one.
    throw Error(Status::failed, "results cannot be verified, as the verifier {}", fault.what());
  }
}

std::vector<Sum> Sums::add_up(std::string_view kernel, Index count, Index length,
                              std::initializer_list<Argument> operands) {
  return visit_type(type_, [&]<class T>(T) {
    using Part = Real<T>;
    const Index parts = parts_for(count, length, device_.info);
    const auto stamp = static_cast<Part>(fresh_stamp());
    std::vector<KernelSum<Part>> raw(count);
    const auto bytes = std::as_writable_bytes(std::span(raw));
    const View buffer = borrow(parts * std::ssize(bytes));
    std::vector<Argument> arguments{buffer, parts, stamp, static_cast<Part>(least_)};
    arguments.insert(arguments.end(), operands);
    launch(kernel, count * parts, std::move(arguments));
    if (parts > 1) launch("verify_fold", count, {buffer, parts, stamp, count});
    sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_read_buffer(borrowed_.back()->buffer, 0, bytes.size(), bytes.data(), awaited);
    });
    borrowed_.clear();

    // Sizes are added in the operands' own precision.
    const auto roundings = static_cast<double>(length / parts + parts + 8);
    const double round_up = std::exp(roundings * std::numeric_limits<Part>::epsilon());
    std::vector<Sum> sums;
    sums.reserve(count);
    for (const KernelSum<Part>& sum : raw) {
      if (sum.stamp != (parts > 1 ? -stamp : stamp))
        throw Error(Status::failed, "results cannot be verified, as the verifier's kernels do not run");
      sums.push_back({{sum.re, sum.im}, sum.size * round_up, sum.largest});
    }
    return sums;
  });
}

}  // namespace ballast::opencl
