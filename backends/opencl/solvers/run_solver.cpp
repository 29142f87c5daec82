#include "backends/opencl/solvers/run_solver.hpp"

#include <cmath>

#include "backends/lapack/blocks.hpp"
#include "backends/lapack/probe/probe.hpp"
#include "backends/opencl/solvers/device_primitives.hpp"
#include "backends/reference/lapack/host_primitives.hpp"
#include "core/lapack_facts.hpp"

namespace ballast::opencl {
namespace {

// Downloads the results that are due in host memory, and replaces them in `work` by their copies.
void bring_to_host(DevicePrimitives& device, lapack::Primitives& host, const LapackCall& call, lapack::Work& work) {
  const std::array results{&work.a, &work.b, &work.u, &work.vt};
  for (std::size_t slot = 0; slot < results.size(); ++slot) {
    lapack::Temporary& result = *results[slot];
    const View& output = destination_of(call, slot);
    const bool is_due = facts_of(call.routine).writes(slot) && output.type != Type::none && result.type != Type::none;
    if (!is_due || output.memory != Memory::host) continue;
    // The copy has the layout of the output, because the device transposes much faster than the host.
    ResultRoom& room = device.result_room();
    const View general = runs_along_rows(output) ? room.take(slot, result.type, result.cols, result.rows).transposed()
                                                 : room.take(slot, result.type, result.rows, result.cols);
    const View copy = lapack::shaped_like(general, result);
    // The rest of a failed Cholesky factor is garbage, which cannot be compared.
    const Range defined{0, lapack::defined_order(call, work, output)};
    const auto part_of = [&](const View& matrix) {
      return lapack::stored_part(matrix.dense() ? matrix : matrix.diagonal_block(defined));
    };
    device.transfer(part_of(result), part_of(copy));
    lapack::probe_copy(host, device, part_of(result), part_of(copy));
    result = {copy};
  }
}

constexpr const char* not_finite = "the input holds NaN or Inf";

lapack::Work solve_and_probe(DevicePrimitives& device, lapack::Primitives& host, const LapackCall& call) {
  // The probe of a triangular factorisation reads the whole input anyway, and a pass more would show in its time.
  const bool looks_first = call.routine != LapackRoutine::getrf && call.routine != LapackRoutine::potrf;
  lapack::Work work = lapack::stage(device, call);
  if (looks_first && !lapack::is_finite(device, call, work)) throw Unfit(not_finite);
  try {
    lapack::solve(device, call, work);
    lapack::probe(host, device, call, work);
  } catch (const lapack::Overflow&) {
    if (looks_first || std::isfinite(lapack::infinity_norm(call.a.memory == Memory::host ? host : device, call.a)))
      throw;
    throw Unfit(not_finite);
  }
  return work;
}

void solve_and_deliver(DevicePrimitives& device, lapack::Primitives& host, const LapackCall& call) {
  lapack::Work work = solve_and_probe(device, host, call);
  bring_to_host(device, host, call, work);
  try {
    lapack::deliver(device, call, work, Memory::opencl);
    if (uses_device_memory(call)) device.wait();
    lapack::deliver(host, call, work, Memory::host);
  } catch (const std::exception& error) {
    throw Error(Status::output_lost, "the call failed after it began to change its output: {}", error.what());
  }
}

}  // namespace

void run_solver(const Workshop& workshop, const LapackCall& call) {
  reference::HostPrimitives host(&workshop.threads);
  for (;;) {
    DevicePrimitives device(workshop);
    try {
      return solve_and_deliver(device, host, call);
    } catch (const SteppedDown&) {
      continue;
    } catch (const lapack::Overflow& overflow) {
      throw Unfit(overflow.what());
    } catch (const lapack::WrongResult& wrong) {
      const KernelFault fault(Verdict::wrong, fmt::format("{}: {}", summary(call), wrong.what()));
      // Every solver needs the stage `vectors`, so blaming it would take them all off the device.
      std::vector<const Rung*> suspects = device.rungs_used();
      std::erase_if(suspects, [](const Rung* rung) { return rung->stage == Stage::vectors; });
      if (suspects.empty()) throw Error(Status::failed, "the result is {}", fault.what());
      for (const Rung* rung : suspects) workshop.stages.condemn(*rung, fault);
    }
  }
}

MemoryNeed memory_need(const LapackCall& call) {
  const auto bytes = [&](Index rows, Index cols) {
    return static_cast<double>(rows) * static_cast<double>(cols) * static_cast<double>(bytes_of(call.type()));
  };
  const Index longer = std::max(call.a.rows, call.a.cols), shorter = std::min(call.a.rows, call.a.cols);
  const double a = bytes(longer, shorter), b = bytes(call.b.rows, call.b.cols), square = bytes(shorter, shorter);
  const bool has_vectors = wants_vectors(call);
  const double long_vectors = has_vectors ? bytes(longer, std::max({call.u.cols, call.vt.rows, shorter})) : 0;
  // A wide matrix is transposed, and a tall one gets a copy of its triangle.
  const double turned = call.a.rows < call.a.cols ? a : 0, triangle = longer > shorter ? square : 0;

  // Beside the operands, every routine needs room for parcels, for a block of reflectors, or for a permuted b.
  double more = std::max({std::min(std::max(a, b), 0x1p26), bytes(longer, std::min<Index>(3 * shorter, 768)), b});
  using enum LapackRoutine;
  const bool keeps_standard_form = (call.routine == sygv || call.routine == sygvd) && !has_vectors;
  if (call.routine == getri || call.routine == potri || keeps_standard_form) more += a;
  if (call.routine == gels) more += turned;
  if (call.routine == gelsd) more = std::max(more, turned + triangle + 5.25 * square);
  if (call.routine >= syev && has_vectors) more = std::max(more, 2.25 * square);
  if (call.routine >= gesvd)
    more = std::max(more, turned + triangle + long_vectors + (has_vectors ? 4.25 * square : 0));
  // The pool rounds each size up by a sixteenth at most.
  return {(a + b + more) * 17 / 16, std::max({a, b, long_vectors})};
}

}  // namespace ballast::opencl
