// A stage solves a small problem with tiny blocks, which is compared with the reference, and a problem that fills more
// than one work-group with its own blocks. LU and QR also solve one for each width of their panels. Every result
// is probed.
#include "backends/opencl/solvers/stage_check.hpp"

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/probe.hpp"
#include "backends/opencl/solvers/device_primitives.hpp"
#include "backends/reference/lapack/host_primitives.hpp"

namespace ballast::opencl {
namespace {

using lapack::Temporary;
using lapack::Vector;

constexpr Index small_order = 29;

class StageTrial {
 public:
  StageTrial(const Workshop& workshop, const Rung& rung, const Blocks& blocks, Index order)
      : type_(rung.type), order_(order), device_(workshop), kernels_(device_.try_out(rung, blocks)) {}

  std::set<std::string_view> run(Stage stage) {
    using enum LapackRoutine;
    const View wanted{.type = type_, .rows = order_, .cols = order_};
    if (stage == Stage::vectors) check_vectors();
    if (stage == Stage::lu || stage == Stage::qr) check_strips(stage == Stage::lu ? getrf : geqrf);
    if (stage == Stage::cholesky) {
      check({.routine = potrf}, hermitian(4.0 * static_cast<double>(order_), order_));
      check({.routine = potrf}, hermitian(4.0 * static_cast<double>(order_), order_ - 9));
    }
    // The reference would take too long over the larger problem, so its values alone would prove little.
    for (const View& vectors : is_small() ? std::vector{wanted, View()} : std::vector{wanted}) {
      if (stage == Stage::eigen) check({.routine = syevd, .u = vectors}, hermitian(0, 0));
      if (stage == Stage::svd) check({.routine = gesdd, .u = vectors, .vt = vectors}, random(order_, order_));
    }
    if (is_small() && stage == Stage::eigen) check({.routine = syevd, .u = wanted}, with_close_values(true));
    if (is_small() && stage == Stage::svd)
      check({.routine = gesdd, .u = wanted, .vt = wanted}, with_close_values(false));
    return kernels_.save_launched();
  }

 private:
  [[nodiscard]] bool is_small() const { return order_ == small_order; }

  Vector random_vector(Index length) {
    Vector values;
    for (const lapack::Traced& element : prober_.random(length)) values.emplace_back(element.value);
    return values;
  }

  Temporary random(Index rows, Index cols) {
    Temporary a = host_.allocate(type_, rows, cols);
    for (Index j = 0; j < cols; ++j) lapack::write(host_, random_vector(rows), lapack::columns_of(a, {j, j + 1}));
    return a;
  }

  // The first `count` elements of the diagonal are `diagonal`.
  Temporary hermitian(double diagonal, Index count) {
    const Temporary a = random(order_, order_);
    lapack::write(host_, Vector(count, diagonal), lapack::rows_of(lapack::diagonal_of(a), {0, count}));
    return {lapack::lower_hermitian(a), a.owner};
  }

  // The halves of a constant band have the same values, which a merge must rotate apart.
  Temporary with_close_values(bool is_hermitian) {
    const Temporary a = host_.allocate(type_, order_, order_);
    lapack::set_identity(host_, a);
    const View beside = a.block({1, order_}, {0, order_ - 1});
    lapack::write(host_, Vector(order_ - 1, 1),
                  lapack::diagonal_of(is_hermitian ? beside : a.block({0, order_ - 1}, {1, order_})));
    return {is_hermitian ? lapack::lower_hermitian(a) : View(a), a.owner};
  }

  void require_same(const Vector& found, const Vector& expected, std::string_view what) const {
    const auto traced = [](const Vector& values) {
      lapack::Trace trace;
      for (const Scalar& value : values) trace.push_back({std::complex<lapack::Wide>(value), std::abs(value)});
      return trace;
    };
    prober_.require_close(traced(found), traced(expected), what);
  }

  void check_strips(LapackRoutine routine) {
    check({.routine = routine}, random(order_ + 7, std::min<Index>(order_, 70)));
    const KernelLimits& limits = kernels_.limits;
    for (int width = KernelLimits::narrowest_panel; kernels_.blocks.strip > 0 && width <= limits.widest_panel;
         width *= 2)
      check({.routine = routine},
            random(limits.panel_rows(width) - 3, std::min<Index>(2 * width + 1, kernels_.blocks.strip)));
  }

  void check(LapackCall call, const Temporary& a) {
    call.a = a;
    lapack::Work work = lapack::stage(device_, call);
    lapack::solve(device_, call, work);
    lapack::probe(host_, device_, call, work);
    if (a.cols > small_order) return;
    lapack::Work expected = lapack::stage(host_, call);
    lapack::solve(host_, call, expected);
    if (work.pivots != expected.pivots || work.info != expected.info)
      throw lapack::WrongResult(Status::failed, "the pivots or info differ from the reference's");
    require_same(work.tau, expected.tau, "tau");
    require_same({work.values.begin(), work.values.end()}, {expected.values.begin(), expected.values.end()}, "a value");
  }

  void check_vectors() {
    const Temporary a = random(order_, order_), copy = device_.allocate(type_, order_, order_);
    device_.transfer(a, copy);
    const lapack::Sums x{random_vector(order_), lapack::Values(order_, 0.75)};
    for (View (*const shape)(const View&) : {lapack::adjoint, lapack::lower_hermitian, lapack::unit_lower_triangle}) {
      const auto power = shape == lapack::adjoint ? lapack::Power::second : lapack::Power::first;
      const lapack::Sums found = device_.multiply(shape(copy), x, power), expected = host_.multiply(shape(a), x, power);
      require_same(found.values, expected.values, "a product");
      require_same({found.magnitudes.begin(), found.magnitudes.end()},
                   {expected.magnitudes.begin(), expected.magnitudes.end()}, "a magnitude");
    }
    lapack::Indices rows;
    for (Index i = 0; i < order_; ++i) rows.push_back((i * i + 3) % order_);
    const Temporary moved = device_.allocate(type_, order_, order_), found = host_.allocate(type_, order_, order_);
    const Temporary expected = host_.allocate(type_, order_, order_);
    for (View (*const side)(const View&) : {lapack::whole, +[](const View& view) { return view.transposed(); }}) {
      device_.gather_rows(side(copy), rows, side(moved));
      device_.transfer(moved, found);
      host_.gather_rows(side(a), rows, side(expected));
      require_same(host_.multiply(found, x, lapack::Power::first).values,
                   host_.multiply(expected, x, lapack::Power::first).values, "a permutation");
    }
  }

  Type type_;
  Index order_;
  reference::HostPrimitives host_;
  DevicePrimitives device_;
  StageKernels& kernels_;
  lapack::Prober prober_{host_, device_, type_, order_};
};

}  // namespace

std::set<std::string_view> check_stage(const Workshop& workshop, const Rung& rung) {
  const KernelLimits& limits = rung.parameters.limits;
  Blocks blocks = rung.parameters.blocks;
  const auto check_with = [&](const Blocks& tried) {
    const Index order = std::max(limits.group_size, limits.tile_rows) + 11;
    return StageTrial(workshop, rung, tried, order).run(rung.stage);
  };
  try {
    std::set<std::string_view> proven = StageTrial(workshop, rung, tiny_blocks, small_order).run(rung.stage);
    // Narrower strips take the same paths, and several of them fit a small matrix.
    blocks.strip = std::min(blocks.strip, blocks.tall_strip);
    proven.merge(check_with(blocks));
    const bool has_panels = std::exchange(blocks.strip, 0) > 0 && (rung.stage == Stage::lu || rung.stage == Stage::qr);
    if (has_panels) proven.merge(check_with(blocks));
    return proven;
  } catch (const lapack::WrongResult& error) {
    throw KernelFault(Verdict::wrong, error.what());
  } catch (const lapack::Overflow&) {
    throw KernelFault(Verdict::wrong, "the result holds NaN or Inf");
  }
}

}  // namespace ballast::opencl
