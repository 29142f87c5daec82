// A layer between the backend and the OpenCL driver that makes the driver misbehave. It replaces the cl* functions,
// either linked into a test (see Injection) or preloaded into another program (see `preloading`).
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ballast::test::fault {

enum class Effect {
  // Of any function.
  error,        // returns `code` and does nothing
  lose_device,  // the same, for this and every later call
  raise,        // raises `signal`, as a crash or an interrupt does
  hang,         // until the file `until` exists, or for ever
  // Of a launch or a transfer.
  do_nothing,  // and report success
  fail_later,  // do nothing, and give an event that ends with `code`
  // Of a blocking write. It takes the data and returns, as OpenCL 1.2 allows; the buffer changes a while later.
  return_early,
  // Of a launch. The kernel runs; then what it wrote is changed.
  wrong_values,
  wrong_last_value,   // the one at the highest address, which lies in an edge tile
  lose_precision,     // about half of each mantissa
  write_past_output,  // the number after the last one that was written
  // Of a build. A cached binary is refused, so that the source is built, and the result gives no binary to cache.
  fail_build,
  rewrite,  // replaces every `find` in the source; a source without one is left alone
};

// Strikes the calls that meet all its conditions. The first rule that strikes a call decides.
struct Rule {
  Effect effect = Effect::error;
  // Part of a function's name: "clCreateBuffer", "clEnqueue", or "cl" for all that can fail. Left empty, it means
  // builds for the effects of a build, and launches for the others.
  std::string function{};
  std::vector<std::string> defines{};  // compiled parameters, as in "TILE_M=64" and "REAL_BITS=64"
  std::string kernel{};                // the kernel's name; for a build, that of any kernel in the program
  std::int64_t min_buffer_bytes = 0;   // a launch has a buffer so large, which tells real calls from the self-check's
  std::uint64_t buffer_flags = 0;      // a launch has buffers with these CL_MEM_* flags
  std::int64_t first = 1;              // counts the calls that meet the conditions above
  std::int64_t count = INT64_MAX;

  int code = -5;    // CL_OUT_OF_RESOURCES
  int signal = 11;  // SIGSEGV
  std::string until{};
  std::string find{};
  std::string replacement{};
};

// What every device claims to be. Zero or empty leaves the truth. The limits are enforced, and only ever lowered.
struct Disguise {
  bool no_float64 = false;
  std::uint64_t max_group_size = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::string name{};
  std::string vendor{};
  std::uint64_t type = 0;  // CL_DEVICE_TYPE_*
};

// Each different build or launch is recorded once, as is each other function that a rule has struck.
struct Record {
  std::string function;
  std::string kernel;   // for a build, all the program's kernels
  std::string options;  // of the build
  bool from_binary = false;
  bool struck = false;

  [[nodiscard]] bool is_build() const { return function == "clBuildProgram"; }
  [[nodiscard]] bool is_launch() const { return function == "clEnqueueNDRangeKernel"; }
  [[nodiscard]] bool defines(const std::string& definition) const;
  bool operator==(const Record&) const = default;
};

// Applies faults in this process while it lives, and starts the records afresh. One at a time.
class Injection {
 public:
  explicit Injection(const std::vector<Rule>& rules, const Disguise& disguise = {});
  Injection(const Injection&) = delete;
  Injection& operator=(const Injection&) = delete;
  ~Injection();

  [[nodiscard]] std::vector<Record> records() const;
  // How many calls the rules have struck. A test whose fault never struck has shown nothing.
  [[nodiscard]] std::int64_t strikes() const;
};

// The variables that apply faults in another program and its children, which append their records to `log`.
std::map<std::string, std::string> preloading(const std::vector<Rule>& rules, const std::filesystem::path& log = {},
                                              const Disguise& disguise = {});
std::vector<Record> read_records(const std::filesystem::path& log);

// What this process has done since the last call that OpenCL leaves undefined, though PoCL forgives it: buffers over
// overlapping host memory, and waits for a command of another queue that has not been flushed.
std::vector<std::string> take_violations();

// The objects that this process holds a reference to, by kind: context, queue, buffer, program, kernel and event.
std::map<std::string, std::int64_t> live_objects();

}  // namespace ballast::test::fault
