// A host that does what real ones do, and demands that it finds its process as it left it.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cfenv>
#include <clocale>
#include <cmath>
#include <csignal>
#include <fstream>
#include <latch>
#include <limits>
#include <locale>
#include <thread>

#include "tests/guest/door.hpp"

#ifdef __SSE__
#include <pmmintrin.h>
#endif

namespace ballast::test {
namespace {

// Never destroyed, so that it serves while the process ends.
const Door& lasting_door() {
  static const auto* const door = new Door;
  return *door;
}

void multiply_once() { lasting_door().multiply(); }

void multiply_in_threads() {
  const Door door;
  std::latch start(16);
  std::vector<std::jthread> threads;
  threads.reserve(16);
  for (int index = 0; index < 16; ++index) {
    threads.emplace_back([&, index] {
      start.arrive_and_wait();
      // Order 1 takes another kernel family.
      for (int round = 0; round < 10; ++round) door.multiply(1 + (index + round) % 16 * 3);
    });
  }
}

void multiply_in_child() {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    multiply_once();
    std::exit(0);
  }
  int status = -1;
  demand(waitpid(child, &status, 0) == child && status == 0, "the child ends well");
}

void fork_before_and_after_use() {
  lasting_door();
  multiply_in_child();
  multiply_once();
  multiply_in_child();
  multiply_once();
}

void fork_during_calls() {
  multiply_once();
  const std::jthread busy([](const std::stop_token& stop) {
    while (!stop.stop_requested()) multiply_once();
  });
  for (int round = 0; round < 10; ++round) multiply_in_child();
}

// A child must not run exit handlers that another thread was just setting up.
pid_t start_child_that_multiplies() {
  const pid_t child = fork();
  if (child != 0) return child;
  alarm(120);
  multiply_once();
  _exit(0);
}

void demand_good_end(pid_t child) {
  int status = -1;
  demand(waitpid(child, &status, 0) == child && status == 0,
         "the child ends well: its status is " + std::to_string(status));
}

// The pauses grow, so that some fork falls in each stage of the call.
void fork_during_first_call() {
  lasting_door();
  std::atomic<bool> done{false};
  const std::jthread first([&] {
    multiply_once();
    done = true;
  });
  std::vector<pid_t> children;
  for (useconds_t pause = 200; !done && pause < 200'000; pause += pause / 2) {
    usleep(pause);
    children.push_back(start_child_that_multiplies());
  }
  for (const pid_t child : children) demand_good_end(child);
}

// Ballast is told to load slow_library.c.
void fork_during_load() {
  lasting_door();
  const std::jthread first(multiply_once);
  while (access("loading", F_OK) != 0) usleep(1000);
  demand_good_end(start_child_that_multiplies());
  unlink("loading");
}

// Leaves SPARE files, threads or MiB under the limit that has the letter LIMIT in `ulimit`.
class Starvation {
 public:
  Starvation() : resource_(resources_.at(std::getenv("LIMIT"))) {
    getrlimit(resource_, &usual_);
    rlim_t size = 0, data = 0, other = 0;
    std::ifstream("/proc/self/statm") >> size >> other >> other >> other >> other >> data;
    const rlim_t spare = std::atoi(std::getenv("SPARE")), page = getpagesize();
    rlimit tight{spare << 20, usual_.rlim_max};
    if (resource_ == RLIMIT_AS || resource_ == RLIMIT_DATA)
      tight.rlim_cur += (resource_ == RLIMIT_AS ? size : data) * page;
    if (resource_ == RLIMIT_NOFILE) tight.rlim_cur = entries_in("/proc/self/fd") - 1 + spare;
    if (resource_ == RLIMIT_NPROC) tight.rlim_cur = spare;
    // Root has no limit on processes.
    constexpr uid_t nobody = 65534;
    left_root_ = resource_ == RLIMIT_NPROC && getuid() == 0 && setresuid(nobody, nobody, 0) == 0;
    demand(setrlimit(resource_, &tight) == 0, "the limit is set");
  }
  Starvation(const Starvation&) = delete;
  Starvation& operator=(const Starvation&) = delete;
  ~Starvation() {
    setrlimit(resource_, &usual_);
    if (left_root_) std::ignore = setresuid(0, 0, 0);
  }

 private:
  const std::map<std::string, int> resources_{
      {"n", RLIMIT_NOFILE}, {"v", RLIMIT_AS}, {"d", RLIMIT_DATA}, {"f", RLIMIT_FSIZE}, {"u", RLIMIT_NPROC}};
  int resource_;
  rlimit usual_{};
  bool left_root_ = false;
};

void multiply_starved() {
  lasting_door();
  const Starvation starvation;
  multiply_once();
}

// Order 1 takes another kernel family.
void multiply_starved_later() {
  multiply_once();
  {
    const Starvation starvation;
    lasting_door().multiply(1);
  }
  lasting_door().multiply(1);
}

struct LastWords {
  ~LastWords() { multiply_once(); }
};

// Of these seven calls, the three that were set up before the driver started come after it has gone.
void multiply_while_ending() {
  std::atexit(multiply_once);
  static const LastWords early;
  std::atexit([] { Door().multiply(); });
  multiply_once();
  std::atexit(multiply_once);
  static const LastWords late;
  std::thread([] { thread_local const LastWords of_thread; }).join();
}

void start_while_ending() {
  std::atexit(multiply_once);
  std::atexit(multiply_once);
}

void reload() {
  for (int round = 0; round < 2; ++round) Door().multiply();
  const long descriptors = entries_in("/proc/self/fd"), threads = entries_in("/proc/self/task");
  for (int round = 0; round < 10; ++round) Door().multiply();
  demand(entries_in("/proc/self/fd") <= descriptors, "descriptors do not pile up");
  // A driver's threads may take a moment to end.
  demand(entries_in("/proc/self/task") < threads + 10, "threads do not pile up");
}

struct DecimalComma : std::numpunct<char> {
  [[nodiscard]] char do_decimal_point() const override { return ','; }
  [[nodiscard]] char do_thousands_sep() const override { return '.'; }
  [[nodiscard]] std::string do_grouping() const override { return "\3"; }
};

// The C library's locale comes from the variables, and C++'s has a decimal comma whatever they say.
void multiply_in_locale() {
  const std::locale commas(std::locale::classic(), new DecimalComma);
  std::locale::global(commas);
  demand(std::setlocale(LC_ALL, "") != nullptr, "the locale exists");
  const std::string name = std::setlocale(LC_ALL, nullptr), half = std::to_string(0.5);
  multiply_once();
  demand(name == std::setlocale(LC_ALL, nullptr) && std::locale() == commas, "the locale is unchanged");
  demand(uselocale(nullptr) == LC_GLOBAL_LOCALE && std::to_string(0.5) == half, "this thread still follows it");
  std::puts(half.c_str());
}

// Each signal's handler, flags and place in the mask, then the signal stack.
std::vector<std::intptr_t> signal_state() {
  std::vector<std::intptr_t> state;
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, nullptr, &mask);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    state.insert(state.end(), {reinterpret_cast<std::intptr_t>(action.sa_handler),
                               action.sa_flags & (SA_RESTART | SA_ONSTACK | SA_SIGINFO), sigismember(&mask, number)});
  }
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  state.insert(state.end(), {reinterpret_cast<std::intptr_t>(stack.ss_sp), stack.ss_flags});
  return state;
}

void keep_signals() {
  static std::atomic<int> arrivals{0};
  for (const int number : {SIGUSR1, SIGINT, SIGFPE}) std::signal(number, [](int) { ++arrivals; });
  std::signal(SIGHUP, SIG_IGN);
  const auto before = signal_state();
  multiply_once();
  demand(signal_state() == before, "handlers, mask and signal stack are unchanged");
  std::raise(SIGUSR1);
  demand(arrivals == 1, "the host's handler runs");
}

unsigned vector_unit_mode([[maybe_unused]] bool flush_subnormals) {
#ifdef __SSE__
  if (flush_subnormals) _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  return _mm_getcsr() & ~_MM_EXCEPT_MASK;
#else
  return 0;
#endif
}

// A CPU device's threads would inherit this mode, and then round 1 + 2^-60 up, lose a subnormal and trap on Inf - Inf.
void keep_floating_point_mode() {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::array<double, 4> a{0x1p-60, 0x1p-1070, 0, 0}, b{1, 0, infinity, 0};
  std::array<double, 4> c{1, 0, -infinity, 0};
  lasting_door();
  std::fesetround(FE_UPWARD);
  feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
  const int traps = fegetexcept();
  const unsigned mode = vector_unit_mode(true);
  lasting_door().gemm(2, a.data(), b.data(), c.data());
  demand(std::fegetround() == FE_UPWARD && fegetexcept() == traps && vector_unit_mode(false) == mode,
         "the floating-point mode is unchanged");
  std::fesetenv(FE_DFL_ENV);
  demand(c[0] == 1 && c[1] == a[1] && std::isnan(c[2]), "the device computes in the default mode");
}

}  // namespace
}  // namespace ballast::test

int main(int argc, char** argv) {
  using namespace ballast::test;
  return run_scenario({argv + 1, argv + argc}, {{"multiply", multiply_once},
                                                {"threads", multiply_in_threads},
                                                {"fork", fork_before_and_after_use},
                                                {"fork-during-calls", fork_during_calls},
                                                {"fork-during-first-call", fork_during_first_call},
                                                {"fork-during-load", fork_during_load},
                                                {"starved", multiply_starved},
                                                {"starved-later", multiply_starved_later},
                                                {"ending", multiply_while_ending},
                                                {"start-while-ending", start_while_ending},
                                                {"reload", reload},
                                                {"locale", multiply_in_locale},
                                                {"signals", keep_signals},
                                                {"floating-point", keep_floating_point_mode}});
}
