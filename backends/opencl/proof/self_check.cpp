#include "backends/opencl/proof/self_check.hpp"

#include <algorithm>

#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/driver/time_limit.hpp"
#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/cases/check_case.hpp"
#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

compute::buffer buffer_holding(Device& device, std::span<std::byte> bytes) {
  if (bytes.empty()) return {};
  return {device.context, bytes.size(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.data()};
}

std::vector<std::byte> read_back(Device& device, const compute::buffer& buffer, std::size_t offset, std::size_t size) {
  std::vector<std::byte> bytes(size);
  device.queue.enqueue_read_buffer(buffer, offset, size, bytes.data());
  return bytes;
}

// Holds a scratch buffer between two guard zones. It starts with the slot's contents, and NaN elsewhere.
class GuardedScratch {
 public:
  GuardedScratch(Device& device, const Scratch& slot)
      : guard_(std::max<std::size_t>(4096, device.handle.get_info<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8)),
        size_(slot.bytes) {
    std::vector<std::byte> bytes(size_ + 2 * guard_, guard_byte);
    const auto inside = std::span(bytes).subspan(guard_, size_);
    std::ranges::fill(inside, nan_byte);
    std::ranges::copy(std::as_bytes(std::span(slot.contents)), inside.begin());
    whole_ = buffer_holding(device, bytes);
    inner_ = whole_.create_subbuffer(CL_MEM_READ_WRITE, guard_, size_);
  }

  [[nodiscard]] cl_mem get() const { return inner_.get(); }

  [[nodiscard]] bool intact(Device& device) const {
    const std::vector<std::byte> guard(guard_, guard_byte);
    return read_back(device, whole_, 0, guard_) == guard && read_back(device, whole_, guard_ + size_, guard_) == guard;
  }

 private:
  std::size_t guard_;
  std::size_t size_;
  compute::buffer whole_;
  compute::buffer inner_;
};

// A vector of stride 0 cannot hold a single non-zero, as the precision rounds need. The same kernels take stride 2.
Call without_repeated_inputs(Call call) {
  for (View* input : {&call.a, &call.b}) {
    if (call.writes_b() || !input->dense()) continue;
    if (input->cols == 1 && input->row_stride == 0) input->row_stride = 2;
    if (input->rows == 1 && input->col_stride == 0) input->col_stride = 2;
  }
  return call;
}

// Owns all that the launches of a check use, since a thread that hangs in them outlives the check.
struct Launches {
  compute::command_queue queue;
  std::vector<compute::buffer> buffers;
  std::vector<cl_mem> scratch{};
  std::vector<std::pair<Launch, Programs::KernelLease>> steps{};

  void run() {
    Sequence sequence(queue);
    std::vector<compute::event> events;
    for (auto& [launch, kernel] : steps) {
      enqueue(launch, *kernel, scratch, sequence, Tracking::by_event);
      events.push_back(sequence.last());
    }
    const cl_int finished = clFinish(queue.get());
    for (std::size_t index = 0; index < events.size(); ++index) require_ran(events[index], steps[index].first.kernel);
    if (finished != CL_SUCCESS) throw KernelFault(Verdict::failed_to_run, compute::opencl_error::to_string(finished));
  }
};

class Checker {
 public:
  Checker(Device& device, const Choice& choice, const Chooser& others)
      : device_(device), choice_(choice), others_(others) {}

  void check(const Call& sized, const Round& round) {
    CheckCase sample(sized, round);
    auto& [a, b, c] = sample.operands();
    const std::array buffers{buffer_holding(device_, a.bytes()), buffer_holding(device_, b.bytes()),
                             buffer_holding(device_, c.bytes()), buffer_holding(device_, sample.numbers())};
    const auto fail = [&](std::string_view what) {
      throw KernelFault(Verdict::wrong,
                        fmt::format("in the self-check {} on {}, {}", summary(sized), round.name, what));
    };
    if (!run_on_device(sample.on_device({buffers[0].get(), buffers[1].get(), buffers[2].get()}, buffers[3].get()),
                       buffers))
      fail("a kernel wrote outside its scratch buffer");
    reference::run(sample.on_host());
    const auto difference = [&](Operand& expected, const compute::buffer& buffer) -> std::optional<std::string> {
      if (expected.bytes().empty()) return std::nullopt;
      return expected.difference(read_back(device_, buffer, 0, expected.bytes().size()), round.tolerance);
    };
    if (const auto wrong = difference(c, buffers[2])) fail(*wrong);
    if (const auto wrong = difference(b, buffers[1])) fail(sized.writes_b() ? *wrong : "a kernel changed its input b");
    if (difference(a, buffers[0])) fail("a kernel changed its input a");
  }

  KernelSet proven() && { return std::move(proven_); }

 private:
  // Returns whether the scratch buffers' guard zones are intact.
  bool run_on_device(const Call& call, std::span<const compute::buffer> operands) {
    const Plan plan = make_plan(call, choice_, device_.info, others_);

    std::vector<GuardedScratch> scratch;
    const auto trial = std::make_shared<Launches>(Launches{device_.queue, {operands.begin(), operands.end()}});
    for (const Scratch& slot : plan.scratch) {
      trial->buffers.emplace_back(trial->scratch.emplace_back(scratch.emplace_back(device_, slot).get()));
    }
    for (const Step& step : plan.steps) {
      trial->steps.emplace_back(step.launch, device_.programs.kernel(step.launch.program, step.launch.kernel));
      if (step.choice.parameters == choice_.parameters) proven_.emplace(step.launch.program, step.launch.kernel);
    }
    run_bounded(device_.handle.id(), [trial] { trial->run(); });
    return std::ranges::all_of(scratch, [&](const GuardedScratch& buffer) { return buffer.intact(device_); });
  }

  Device& device_;
  const Choice& choice_;
  const Chooser& others_;
  KernelSet proven_;
};

}  // namespace

KernelSet self_check(Device& device, const Call& call, const Choice& choice, const Chooser& others) {
  Checker checker(device, choice, others);
  const bool needs_positive_terms = choice.family->needs_positive_terms(choice.values, call.type(), device.info);
  const auto check = [&](const Call& sized, const std::vector<Round>& rounds) {
    for (const Round& round : rounds) checker.check(sized, needs_positive_terms ? with_positive_terms(round) : round);
  };
  const std::vector<CheckShape> shapes = choice.family->check_shapes(call, choice.values, choice.path, device.info);
  for (const CheckShape& shape : shapes) {
    const Call sized = resized(call, shape);
    check(sized, integer_rounds(sized));
  }
  for (const std::size_t index : std::set{std::size_t{0}, shapes.size() - 1}) {
    const Call sized = resized(without_repeated_inputs(call), shapes.at(index));
    check(sized, precision_rounds(sized));
    if (index != 0 || !choice.family->quantises(choice.values)) continue;
    check(sized, fixed_point_rounds(sized));
  }
  KernelSet proven = std::move(checker).proven();
  for (const auto& [program, kernel] : proven) device.programs.save(program);
  return proven;
}

void plan_self_check(const DeviceInfo& device, const Call& call, const Choice& choice, const Chooser& others) {
  for (const CheckShape& shape : choice.family->check_shapes(call, choice.values, choice.path, device)) {
    const Call sized = resized(call, shape);
    make_plan(with_scalars(sized, integer_rounds(sized).front()), choice, device, others);
  }
}

}  // namespace ballast::opencl
