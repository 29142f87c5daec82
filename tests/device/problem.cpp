#include "tests/device/problem.hpp"

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"

namespace ballast::test {
namespace {

namespace compute = opencl::compute;

opencl::Round round_with(const Call& sized, Problem::Data data) {
  if (data == Problem::Data::full_mantissas) return opencl::precision_rounds(sized).back();
  opencl::Round round = opencl::integer_rounds(sized).front();
  if (data == Problem::Data::integers_with_zero_beta) round.beta = 0;
  return round;
}

}  // namespace

Problem::Problem(const Call& form, const opencl::CheckShape& shape, Data data) : Problem(resized(form, shape), data) {}

Problem::Problem(const Call& sized, Data data) : Problem(sized, round_with(sized, data)) {}

Problem::Problem(const Call& sized, const opencl::Round& round)
    : tolerance_(round.tolerance), given_(sized, round), expected_(given_), result_(given_) {
  reference::run(expected_.on_host());
}

Status Problem::run(const OpenedPlugin& plugin) {
  result_ = given_;
  return plugin.run(result_.on_host());
}

void Problem::run_on_buffers(const std::function<void(const Call&)>& action) {
  result_ = given_;
  compute::command_queue& queue = callers_queue();
  std::array<compute::buffer, 3> buffers;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const auto bytes = result_.operands().at(index).bytes();
    if (!bytes.empty()) buffers.at(index) = {queue.get_context(), bytes.size(), CL_MEM_COPY_HOST_PTR, bytes.data()};
  }
  compute::buffer numbers;
  if (const auto bytes = result_.numbers(); !bytes.empty())
    numbers = {queue.get_context(), bytes.size(), CL_MEM_COPY_HOST_PTR, bytes.data()};
  action(result_.on_device({buffers[0].get(), buffers[1].get(), buffers[2].get()}, numbers.get()));
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const auto bytes = result_.operands().at(index).bytes();
    if (!bytes.empty()) queue.enqueue_read_buffer(buffers.at(index), 0, bytes.size(), bytes.data());
  }
}

testing::AssertionResult Problem::is_solved_by(const OpenedPlugin& plugin) {
  return run(plugin) == Status::done ? is_right() : testing::AssertionFailure() << plugin.last_error();
}

testing::AssertionResult Problem::result_matches(opencl::CheckCase& wanted) {
  const auto difference = wanted.difference(result_, tolerance_);
  return difference ? testing::AssertionFailure() << summary(call()) << ": " << *difference
                    : testing::AssertionSuccess();
}

}  // namespace ballast::test
