#include "tests/families/device_runner.hpp"

#include <cstdlib>
#include <stdexcept>

namespace ballast::test {

namespace compute = boost::compute;

std::string tuning_file_with(const nlohmann::json& entry, const TemporaryFolder& folder) {
  write_file(folder / "set.json", nlohmann::json{{"format", 1}, {"entries", nlohmann::json::array({entry})}}.dump());
  return folder / "set.json";
}

DeviceRunner::DeviceRunner(const std::string& tuning_file)
    : plugin_(plugin_file("opencl"),
              {.strict = BALLAST_SWITCH_ON, .tuning_db = tuning_file.empty() ? nullptr : tuning_file.c_str()}) {}

DeviceRunner& DeviceRunner::shared() {
  static auto* const runner = new DeviceRunner;
  return *runner;
}

void DeviceRunner::run(Call call, const OperandBytes& bytes, Memory memory) {
  compute::command_queue& queue = callers_queue();
  const std::array views{&call.a, &call.b, &call.c};
  std::array<compute::buffer, 3> buffers;
  for (std::size_t index = 0; index < views.size(); ++index) {
    const std::span<std::byte> operand = bytes.at(index);
    if (operand.empty()) continue;
    if (memory == Memory::opencl) {
      buffers.at(index) = {queue.get_context(), operand.size(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                           operand.data()};
    }
    views.at(index)->memory = memory;
    views.at(index)->data = memory == Memory::opencl ? static_cast<void*>(buffers.at(index).get()) : operand.data();
  }
  run_in_place(call);
  for (std::size_t index = 0; index < views.size(); ++index) {
    if (buffers.at(index).get() != nullptr)
      queue.enqueue_read_buffer(buffers.at(index), 0, bytes.at(index).size(), bytes.at(index).data());
  }
}

void DeviceRunner::run_in_place(Call call) {
  const ballast_queue where{.size = sizeof(where), .queue = callers_queue().get()};
  if (call.uses_device_memory()) call.queue = &where;
  const Index before = plugin_.calls_on("opencl");
  const std::size_t warnings = plugin_.warnings().size();
  const Status status = plugin_.run(call);
  if (plugin_.warnings().size() > warnings) throw std::runtime_error(plugin_.warnings()[warnings]);
  if (status != Status::done) throw std::runtime_error(plugin_.last_error());
  if (plugin_.calls_on("opencl") != before + 1)
    throw std::runtime_error("the report does not count the call for OpenCL");
}

}  // namespace ballast::test
