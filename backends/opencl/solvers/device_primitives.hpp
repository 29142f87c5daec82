#pragma once

#include <list>
#include <set>

#include "backends/lapack/primitives.hpp"
#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/solvers/workshop.hpp"

namespace ballast::opencl {

class DevicePrimitives;

// Launches the kernels of one stage with one set of parameters.
class StageKernels {
 public:
  // With `trial`, this serves a self-check. Otherwise it launches only what the rung's check has proven.
  StageKernels(DevicePrimitives& owner, const Rung& rung, const Blocks* trial);

  void launch(const SolverKernel& kernel, Type type, Extents groups, const Arguments& arguments);

  // Says how work-groups share some rows: FOR_OWN_ROWS in kernels/solvers/group.cl.
  struct Sharing {
    Index groups;
    std::int32_t share;
  };
  [[nodiscard]] Sharing share_out(Index rows) const;
  // Returns the grid with a work-item for each row.
  [[nodiscard]] Extents item_for_each(Index rows) const { return {divide_up(rows, limits.group_size)}; }

  [[nodiscard]] const Rung& rung() const { return rung_; }
  // Puts the programs in the cache, and returns the names of the kernels that have been launched.
  std::set<std::string_view> save_launched();

  DevicePrimitives& on;
  const KernelLimits limits;
  const Blocks blocks;

 private:
  BuiltKernel& built(const SolverKernel& kernel, Type type);

  const Rung& rung_;
  // A trial keeps its kernels apart, as they are not proven yet.
  std::optional<BuiltKernels> on_trial_;
  BuiltKernels& built_;
};

// Converts a count to the `int` that a kernel takes.
constexpr std::int32_t as_int(Index count) { return static_cast<std::int32_t>(count); }
inline KernelView in_kernel(const View& view) { return {view, KernelView::no_list}; }

// Implements the primitives on a device, for one attempt at one call. It enqueues on a queue of its own, and waits only
// when the host needs a result. Temporaries must not outlive it. Any function may throw SteppedDown.
class DevicePrimitives final : public lapack::Primitives {
 public:
  explicit DevicePrimitives(const Workshop& workshop);
  DevicePrimitives(const DevicePrimitives&) = delete;
  DevicePrimitives& operator=(const DevicePrimitives&) = delete;
  ~DevicePrimitives();

  // These are in device_primitives.cpp.
  lapack::Temporary allocate(Type type, Index rows, Index cols) override;
  void run(const Call& call) override;
  lapack::Sums multiply(const View& m, const lapack::Sums& x, lapack::Power power) override;
  void gather_rows(const View& from, std::span<const Index> rows, const View& to) override;
  // This is in transfers.cpp, and each of the rest in the file of its factorisation.
  void transfer(const View& from, const View& to) override;
  lapack::Indices factor_lu(const View& a) override;
  Index factor_cholesky(const View& a) override;
  lapack::Vector factor_qr(const View& a) override;
  void apply_q(const View& reflectors, std::span<const Scalar> tau, lapack::Applying applying, const View& c) override;
  lapack::Values decompose_hermitian(const View& a, lapack::Wanted wanted) override;
  lapack::Values decompose_square(const View& a, const View& u, const View& v) override;

  // Returns the stage's kernels, and first runs their self-check if need be.
  StageKernels& kernels(Stage stage, Type type);
  // Makes `kernels` return a rung that has not been proven, with these blocks.
  StageKernels& try_out(const Rung& rung, const Blocks& blocks) { return stages_.emplace_back(*this, rung, &blocks); }
  // Returns the rungs that have been asked for.
  [[nodiscard]] std::vector<const Rung*> rungs_used() const;

  // Returns a buffer for a struct that only kernels look into.
  lapack::Temporary allocate_bytes(Index bytes) { return allocate(Type::int64, divide_up(bytes, 8), 1); }
  lapack::Temporary upload(std::span<const Index> indices);
  lapack::Indices download(const View& indices);
  void wait();

  [[nodiscard]] ThreadPool& threads() const { return workshop_.threads; }
  ResultRoom& result_room() { return kit_->results; }

 private:
  friend class StageKernels;

  // Holds a copy of `piece` in a buffer of its own, as the conveyor needs it.
  struct Parcel {
    View view;
    std::shared_ptr<BufferPool::Block> block;
  };

  std::shared_ptr<BufferPool::Block> take(Index bytes);
  Parcel parcel_for(const View& piece);
  // In a self-check, this waits for the kernels so far within the time limit, so that no other wait can hang.
  void finish_in_time();
  void copy_on_device(const View& from, const View& to);
  [[nodiscard]] bool is_own_run(const View& on_device) const;
  View mail_for(const View& column);
  void post(const View& from, const View& to);
  void collect(const View& from, const View& to);
  void upload(const View& from, const View& to);
  void download(const View& from, const View& to);

  const Workshop& workshop_;
  Spares<OwnQueue>::Lease queue_;
  Spares<Stream>::Lease stream_;
  Spares<Conveyor>::Lease conveyor_;
  Spares<Kit>::Lease kit_;
  Sequence sequence_;
  std::set<const void*> own_buffers_;  // Unlike a caller's, these certainly allow the host to read and write them.
  std::vector<Sequence> uploads_;      // The next wait checks that these have succeeded.
  std::list<StageKernels> stages_;
};

}  // namespace ballast::opencl
