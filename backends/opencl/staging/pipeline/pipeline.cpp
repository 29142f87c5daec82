#include "backends/opencl/staging/pipeline/pipeline.hpp"

#include <deque>
#include <optional>

#include "backends/opencl/staging/pipeline/resident_blocks.hpp"
#include "backends/opencl/staging/pipeline/tiling.hpp"
#include "core/call_facts.hpp"
#include "core/layout.hpp"

namespace ballast::opencl {
namespace {

// Below this size, pinned buffers save less than the extra queues cost.
constexpr double least_pipelined_bytes = 1 << 20;
// Each retry follows a step down the ladder, which has few rungs.
constexpr int most_tries = 6;

View in_buffer(const View& host_block, const BufferPool::Lease& lease) {
  View view = compact_layout(host_block, 1);
  view.memory = Memory::opencl;
  view.data = lease ? lease->buffer.get() : nullptr;
  return view;
}

std::vector<View*> host_inputs(Call& step) {
  std::vector<View*> inputs{&step.a, &step.b};
  std::erase_if(inputs, [](const View* view) { return view->type == Type::none || view->memory != Memory::host; });
  return inputs;
}

// Makes one attempt at the tiles that are not yet committed, that is, copied to the host's output.
class Pass {
 public:
  Pass(const Tiling& tiling, std::size_t& committed, Device& device, Conveyor& conveyor, const StepRunner& run_step)
      : tiling_(tiling),
        committed_(committed),
        device_(device),
        queue_(device.lease_queue()),
        conveyor_(conveyor),
        run_step_(run_step) {}
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

  // After a failure, commands may still be using buffers that are about to go back to the pool.
  ~Pass() {
    clFinish(queue_->get());
    conveyor_.drain();
  }

  void run() {
    const auto tiles = std::span(tiling_.tiles()).subspan(committed_);
    Index number = 0;
    for (const Tile& tile : tiles) {
      for (Call& step : tiling_.steps(tile, in_buffer(tiling_.output(tile), nullptr))) {
        for (const View* input : host_inputs(step)) inputs_[*input].uses.push_back(number);
        ++number;
      }
    }
    for (const Tile& tile : tiles) start(tile);
    while (!returning_.empty()) commit_oldest();
  }

 private:
  struct Work {
    View output;
    BufferPool::Lease lease{};
    std::vector<Sequence> commands{};
    // These are held a little past their last use, so that no upload has to wait for a kernel to free its buffer.
    std::vector<BufferPool::Lease> spent_inputs{};
    std::optional<Conveyor::Download> download{};
  };

  void start(const Tile& tile) {
    Work work{tiling_.output(tile)};
    work.lease = allocate(work.output, work);
    if (tiling_.reads_output()) upload(work.output, work.lease, work);
    const View place = in_buffer(work.output, work.lease);
    for (const Call& step : tiling_.steps(tile, place)) enqueue(step, work);

    if (returning_.size() == Conveyor::depth) commit_oldest();
    work.download = conveyor_.download(place, work.lease->last_use);
    returning_.push_back(std::move(work));
  }

  void enqueue(Call step, Work& work) {
    Sequence kernels(*queue_);
    kernels.wait_for(work.lease->last_use);
    std::vector<ResidentBlocks::Block*> blocks;
    for (View* input : host_inputs(step)) {
      ResidentBlocks::Block& block = *blocks.emplace_back(&inputs_[*input]);
      if (!block.lease) {
        block.lease = allocate(*input, work);
        upload(*input, block.lease, work);
      }
      kernels.wait_for(block.lease->last_use);
      *input = in_buffer(*input, block.lease);
    }
    run_step_(step, kernels);
    work.lease->last_use = kernels.flush();
    for (ResidentBlocks::Block* block : blocks) {
      block->lease->last_use = work.lease->last_use;
      block->uses.pop_front();
      if (block->uses.empty()) work.spent_inputs.push_back(std::move(block->lease));
    }
    work.commands.push_back(std::move(kernels));
    ++step_;
  }

  void upload(const View& source, const BufferPool::Lease& lease, Work& work) {
    lease->last_use =
        work.commands.emplace_back(conveyor_.upload(source, in_buffer(source, lease), lease->last_use)).last();
  }

  [[nodiscard]] Index step_bytes() const {
    const DeviceInfo& device = device_.info;
    return tiling_.step_bytes() + (device.may_use_integers(tiling_.type()) ? device.integer_scratch_bytes : 0);
  }

  BufferPool::Lease allocate(const View& host_block, Work& work) {
    const Index bytes = compact_bytes(compact_layout(host_block, 1), 1);
    while (device_.buffers.available() < bytes + step_bytes() && free_something(work)) continue;
    return device_.buffers.take(bytes, Sequence(*queue_));
  }

  // Frees some device memory, trying the cheapest way first. Returns false if nothing can be freed.
  bool free_something(Work& current) {
    for (Work& work : returning_) {
      if (!std::exchange(work.spent_inputs, {}).empty()) return true;
    }
    if (!std::exchange(current.spent_inputs, {}).empty() || inputs_.evict(step_)) return true;
    if (returning_.empty()) return false;
    commit_oldest();
    return true;
  }

  void commit_oldest() {
    Work& work = returning_.front();
    Conveyor::Download& download = work.download.value();
    download.transfers.finish();
    for (Sequence& commands : work.commands) commands.finish();
    conveyor_.deliver(download, work.output);
    ++committed_;
    returning_.pop_front();
  }

  const Tiling& tiling_;
  std::size_t& committed_;
  Device& device_;
  Spares<OwnQueue>::Lease queue_;  // The kernels run on this queue.
  Conveyor& conveyor_;
  const StepRunner& run_step_;
  ResidentBlocks inputs_;
  std::deque<Work> returning_;
  Index step_ = 0;
};

std::vector<Call> steps_on_host(const Tiling& tiling, std::size_t first_tile) {
  std::vector<Call> calls;
  for (const Tile& tile : std::span(tiling.tiles()).subspan(first_tile)) {
    std::ranges::copy(tiling.steps(tile, tiling.output(tile)), std::back_inserter(calls));
  }
  return calls;
}

}  // namespace

bool suits_pipeline(const Call& call, const Device& device) {
  if (call.queue != nullptr || !can_be_tiled(call)) return false;
  double one_item = 0, total = 0, largest = 0;
  for (const View* view : {&call.a, &call.b, &call.c}) {
    const auto bytes = static_cast<double>(view->rows * view->cols * bytes_of(view->type));
    const double of_all_items = bytes * static_cast<double>(stored_items(*view, call.batch_count));
    one_item += bytes;
    total += of_all_items;
    largest = std::max(largest, of_all_items);
  }
  // The factor of two leaves room for scratch and padding.
  const bool fits_whole = 2 * total <= static_cast<double>(device.buffers.limit()) &&
                          2 * largest <= static_cast<double>(device.buffers.largest_block());
  return !fits_whole || (one_item >= least_pipelined_bytes && !device.info.shares_host_memory);
}

void run_pipelined(const Call& call, Device& device, Conveyor& conveyor, MemoryTurn& turn, const StepRunner& run_step) {
  const Tiling tiling(call, device.buffers.limit(), device.buffers.largest_block());
  std::size_t committed = 0;
  for (int tries = 1;; ++tries) {
    try {
      return Pass(tiling, committed, device, conveyor, run_step).run();
    } catch (const std::exception& error) {
      if (dynamic_cast<const PoolFull*>(&error) != nullptr && turn.go_alone()) continue;
      // Only the tile's copy on the device is lost.
      const bool tile_lost = status_of(error) == Status::output_lost;
      if (tile_lost && tries < most_tries) continue;
      if (committed > 0) throw Unfinished(error.what(), steps_on_host(tiling, committed));
      if (tile_lost) throw Error(Status::failed, "{}", error.what());
      throw;
    }
  }
}

}  // namespace ballast::opencl
