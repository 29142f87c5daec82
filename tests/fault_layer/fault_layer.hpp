// The fault layer sits between the backend and the OpenCL driver, and makes the driver misbehave. It replaces the cl*
// functions, and is either linked into a test (see Injection) or preloaded into another program (see `preloading`).
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ballast::test::fault {

enum class Effect {
  // These apply to any function.
  error,        // The call returns `code` and does nothing.
  lose_device,  // This call and every later one return `code` and do nothing.
  raise,        // The call raises `signal`, as a crash or an interrupt does.
  hang,         // The call blocks until the file `until` exists, or for ever.
  // These apply to a launch or a transfer.
  do_nothing,  // The command is skipped, but reports success.
  fail_later,  // The command is skipped, and its event ends with `code`.
  // A blocking write takes the data and returns, as OpenCL 1.2 allows, but the buffer changes only a while later.
  return_early,
  // These apply to a launch. The kernel runs, and then what it wrote is changed.
  wrong_values,
  wrong_last_value,   // Only the value at the highest address changes, which lies in an edge tile.
  lose_precision,     // About half of each mantissa is cleared.
  write_past_output,  // The number after the last one that was written changes.
  // These apply to a build. A cached binary is refused, so that the source is built, and the result has no binary to
  // cache.
  fail_build,
  rewrite,  // Every `find` in the source becomes `replacement`. A source without one is left alone.
};

// A rule "strikes" (applies its effect to) the calls that meet all its conditions. If several rules strike a call, the
// first one decides.
struct Rule {
  Effect effect = Effect::error;
  // This is part of a function's name, such as "clCreateBuffer", "clEnqueue", or "cl" for all that can fail. If it is
  // empty, build effects strike builds and all other effects strike launches.
  std::string function{};
  std::vector<std::string> defines{};  // The build must define these, as in "TILE_M=64" and "REAL_BITS=64".
  std::string kernel{};                // The kernel, or any kernel of a program being built, must have this name.
  // A launch must have a buffer this large. That tells real calls from the self-check's.
  std::int64_t min_buffer_bytes = 0;
  std::uint64_t buffer_flags = 0;  // A launch must have buffers with these CL_MEM_* flags.
  std::int64_t first = 1;          // The rule strikes `count` matching calls, starting at this one (from 1).
  std::int64_t count = INT64_MAX;

  int code = -5;    // This is CL_OUT_OF_RESOURCES.
  int signal = 11;  // This is SIGSEGV.
  std::string until{};
  std::string find{};
  std::string replacement{};
};

// Sets what every device claims to be. A zero or empty field keeps the true value. The limits are enforced, and can
// only be lowered.
struct Disguise {
  bool no_float64 = false;
  std::uint64_t max_group_size = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::string name{};
  std::string vendor{};
  std::uint64_t type = 0;  // This is a CL_DEVICE_TYPE_* value.
};

// Each distinct build or launch is recorded once, as is each other function that a rule has struck.
struct Record {
  std::string function;
  std::string kernel;   // For a build, this lists all the program's kernels.
  std::string options;  // These are the build options.
  bool from_binary = false;
  bool struck = false;

  [[nodiscard]] bool is_build() const { return function == "clBuildProgram"; }
  [[nodiscard]] bool is_launch() const { return function == "clEnqueueNDRangeKernel"; }
  [[nodiscard]] bool defines(const std::string& definition) const;
  bool operator==(const Record&) const = default;
};

// Applies faults in this process for its lifetime, and clears the records. Only one may exist at a time.
class Injection {
 public:
  explicit Injection(const std::vector<Rule>& rules, const Disguise& disguise = {});
  Injection(const Injection&) = delete;
  Injection& operator=(const Injection&) = delete;
  ~Injection();

  [[nodiscard]] std::vector<Record> records() const;
  // Returns how many calls the rules have struck. A test whose fault never struck has shown nothing.
  [[nodiscard]] std::int64_t strikes() const;
};

// Returns the environment variables that apply faults in another program and its children. Those processes append their
// records to `log`.
std::map<std::string, std::string> preloading(const std::vector<Rule>& rules, const std::filesystem::path& log = {},
                                              const Disguise& disguise = {});
std::vector<Record> read_records(const std::filesystem::path& log);

// Returns and clears this process's uses of behaviour that OpenCL leaves undefined but PoCL tolerates. These are
// buffers over overlapping host memory, and waits for an unflushed command of another queue.
std::vector<std::string> take_violations();

// Counts the objects that this process holds a reference to, by kind: context, queue, buffer, program, kernel, event.
std::map<std::string, std::int64_t> live_objects();

}  // namespace ballast::test::fault
