// The scenarios that need the fault layer, to hold the driver still or to count its objects.
#include <CL/cl.h>
#include <malloc.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <clocale>
#include <csignal>
#include <fstream>
#include <functional>
#include <latch>
#include <optional>
#include <thread>

#include "tests/fault_layer/fault_layer.hpp"
#include "tests/guest/door.hpp"

namespace ballast::test {
namespace {

std::atomic<int> arrivals{0};
void count_arrival(int /*signal*/) { ++arrivals; }

// Makes a call, and does `action` in another thread while that call is inside `function`.
void interrupt(const std::string& function, const std::function<void()>& action, const Door& door = Door()) {
  const std::filesystem::path release = std::filesystem::current_path() / ("release-" + function);
  const fault::Injection pause({{.effect = fault::Effect::hang, .function = function, .until = release}});
  const std::jthread other([&] {
    while (pause.strikes() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    action();
    std::ofstream(release).close();
  });
  door.multiply();
}

constexpr std::array start_and_build{"clCreateContext", "clBuildProgram"};

void change_process_during_start_and_build() {
  for (const char* function : start_and_build) {
    std::setlocale(LC_ALL, "C");
    umask(022);
    interrupt(function, [function] {
      demand(std::setlocale(LC_ALL, "C.UTF-8") != nullptr, "the locale exists");
      setenv("SET_DURING", function, 1);
      umask(027);
    });
    demand(std::setlocale(LC_ALL, nullptr) == std::string("C.UTF-8"), "a locale that was set meanwhile stays");
    demand(std::getenv("SET_DURING") == std::string(function) && umask(022) == 027, "so do a variable and a umask");
  }
}

// The door is read in the child, since it may be opened during the fork.
void multiply_in_child(const std::optional<Door>& door) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    door->multiply();
    _exit(0);
  }
  int status = -1;
  demand(waitpid(child, &status, 0) == child && status == 0, "the child ends well");
}

void fork_during_start_and_build() {
  for (const char* function : start_and_build) {
    const std::optional<Door> door(std::in_place);
    interrupt(
        function, [&] { multiply_in_child(door); }, *door);
  }
}

// The handlers that a library registers during a fork do not run in that fork.
void load_during_fork() {
  static std::latch fork_has_begun(1);
  const std::filesystem::path release = std::filesystem::current_path() / "release";
  static const fault::Injection pause(
      {{.effect = fault::Effect::hang, .function = "clCreateContext", .until = release}});
  std::optional<Door> door;
  const std::jthread first([&] {
    fork_has_begun.wait();
    door.emplace().multiply();
  });
  const auto let_the_driver_start = [] {
    if (pause.strikes() == 0) fork_has_begun.count_down();
    while (pause.strikes() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  pthread_atfork(let_the_driver_start, nullptr, nullptr);
  multiply_in_child(door);
  std::ofstream(release).close();
}

void set_handlers_during_build() {
  std::signal(SIGTERM, count_arrival);
  interrupt("clBuildProgram", [] {
    std::signal(SIGUSR2, count_arrival);
    std::signal(SIGTERM, SIG_IGN);
  });
  demand(std::signal(SIGUSR2, SIG_DFL) == count_arrival, "a handler that was set meanwhile stays");
  demand(std::signal(SIGTERM, SIG_DFL) == SIG_IGN, "a handler that was taken out meanwhile stays out");
}

// While the driver starts, its own handler may stand in place of the host's.
void signal_during_start() {
  std::signal(SIGUSR1, count_arrival);
  interrupt("clCreateContext", [caller = pthread_self()] {
    pthread_kill(caller, SIGUSR1);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    demand(arrivals == 0, "the signal waits");
  });
  demand(arrivals == 1, "the signal reaches the host's handler");
}

// One leaked allocation a call would come to more than 3 MB.
void demand_flat(const std::function<void(int)>& call) {
  const auto heap = [] { return static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  for (int number = 0; number < 2000; ++number) call(number);
  const long heap_before = heap(), descriptors = entries_in("/proc/self/fd");
  const auto objects = fault::live_objects();
  for (int number = 0; number < 100'000; ++number) call(number);
  demand(heap() - heap_before < 1 << 20, "memory is flat: it grew by " + std::to_string(heap() - heap_before));
  demand(entries_in("/proc/self/fd") == descriptors, "descriptors are flat");
  demand(objects.contains("kernel") && fault::live_objects() == objects, "OpenCL objects are flat");
}

void endure() {
  const Door door;
  demand_flat([&](int number) { door.multiply(1 + number % 10); });
}

// A queue and three matrices of the host's own, on the first device.
struct OwnQueue {
  OwnQueue() {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, 0, nullptr);
    std::array<double, 64> zeros{};
    for (ballast_view& view : views) {
      view = square_view(8, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(zeros), zeros.data(), nullptr),
                         BALLAST_MEMORY_OPENCL);
    }
  }

  [[nodiscard]] ballast_status multiply(const Door& door) const {
    void* done = nullptr;
    const ballast_queue where{.size = sizeof(where), .queue = queue, .done_event = &done};
    const auto& [a, b, c] = views;
    const ballast_status status = door.run({.size = sizeof(ballast_call),
                                            .operation = BALLAST_MUL,
                                            .a = &a,
                                            .b = &b,
                                            .c = &c,
                                            .queue = &where,
                                            .alpha = {1}});
    if (status == BALLAST_DONE) clReleaseEvent(static_cast<cl_event>(done));
    return status;
  }

  cl_command_queue queue;
  std::array<ballast_view, 3> views{};
};

void endure_without_waiting() {
  const Door door;
  const OwnQueue own;
  demand_flat([&](int number) {
    demand(own.multiply(door) == BALLAST_DONE, "the call is enqueued");
    if (number % 1000 == 999) clFinish(own.queue);
  });
}

void use_queue_in_child() {
  const Door door;
  const OwnQueue own;
  demand(own.multiply(door) == BALLAST_DONE && clFinish(own.queue) == CL_SUCCESS, "the parent's call is done");
  if (fork() == 0) {
    alarm(120);
    _exit(own.multiply(door));
  }
  int status = 0;
  wait(&status);
  demand(WIFEXITED(status) && WEXITSTATUS(status) == BALLAST_FAILED, "the child's call fails, rather than hangs");
}

void close_everything() {
  Door().multiply();
  demand(fault::live_objects().empty(), "a closed backend holds no OpenCL object");
}

}  // namespace
}  // namespace ballast::test

int main(int argc, char** argv) {
  using namespace ballast::test;
  return run_scenario({argv + 1, argv + argc}, {{"handlers-during-build", set_handlers_during_build},
                                                {"signal-during-start", signal_during_start},
                                                {"changes-during-start", change_process_during_start_and_build},
                                                {"fork-during-start", fork_during_start_and_build},
                                                {"load-during-fork", load_during_fork},
                                                {"endure", endure},
                                                {"endure-without-waiting", endure_without_waiting},
                                                {"queue-in-child", use_queue_in_child},
                                                {"close", close_everything}});
}
