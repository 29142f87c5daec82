// Declares what the layer's own source files share.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>

#include "tests/fault_layer/fault_layer.hpp"

// Gives the ICD loader's real function of this name.
#define DRIVER(name)                                                                                                 \
  ([] {                                                                                                              \
    static auto* const function = reinterpret_cast<decltype(&::name)>(ballast::test::fault::driver_function(#name)); \
    return function;                                                                                                 \
  }())

namespace ballast::test::fault {

void* driver_function(const char* name);

// ---- rules.cpp ----

// Describes one call, for matching against the rules.
struct Subject {
  Record record;
  std::int64_t largest_buffer = 0;
  std::string_view source{};  // Only a build has source.
  cl_mem_flags buffer_flags = 0;
};

// Returns the rule that strikes this call, if any. It carries out a raise or a hang itself, and returns a lost device
// as Effect::error.
std::optional<Rule> strike(Subject subject);
// Returns the error code to inject, or CL_SUCCESS, for a function that supports no other effect.
cl_int injected_error(const char* function);
Disguise disguise();

// ---- objects.cpp ----

// Tracks an OpenCL object for as long as the process holds a reference to it.
struct Object {
  std::string kind;
  std::int64_t references = 1;
  std::size_t bytes = 0;                // This is a buffer's size.
  cl_int failure = CL_SUCCESS;          // An event ends with this status.
  std::string source{};                 // A program has source unless it comes from a binary.
  cl_program stand_in = nullptr;        // This rewritten program is built in the original's place.
  Record record{};                      // This describes a program or a kernel.
  cl_mem_flags flags = 0;               // These are a buffer's flags.
  cl_command_queue queue = nullptr;     // An event belongs to this queue.
  std::int64_t number = 0;              // This numbers an event's command, or a queue's last command.
  std::int64_t flushed = 0;             // This many of a queue's commands have been flushed.
  std::map<cl_uint, cl_mem> buffers{};  // These are a kernel's arguments.
};

void adopt(void* handle, Object object);
// Calls `action` under the lock, unless the handle is unknown.
void with_object(void* handle, const std::function<void(Object&)>& action);
// Returns a copy, which is blank for an unknown handle.
Object object_at(void* handle);

// Creates an object with the driver's `create`, unless a rule makes that fail.
template <class Create, class... Arguments>
auto created(const char* function, Object object, cl_int* code, Create create, Arguments... arguments) {
  const cl_int error = injected_error(function);
  if (code != nullptr) *code = error;
  auto* const handle = error == CL_SUCCESS ? create(arguments..., code) : nullptr;
  adopt(handle, std::move(object));
  return handle;
}

// ---- commands.cpp ----

struct Command {
  cl_command_queue queue;
  cl_uint wait_count;
  const cl_event* wait_list;
  cl_event* event;
  cl_bool blocking = CL_FALSE;
};

// Calls `enqueue`, or does what `rule` says in its place.
cl_int submit(const Command& command, const std::optional<Rule>& rule, const std::function<cl_int()>& enqueue);

// ---- specification.cpp ----

// Call this after the driver has accepted the command and its event has been passed to `adopt`.
void note_command(const Command& command);
void note_flush(cl_command_queue queue);
void note_host_memory(cl_mem buffer, const void* memory, std::size_t bytes);
void note_release(void* handle);

// ---- damage.cpp ----

// Calls `launch`, waits for it, and changes the numbers that it wrote to `buffers` as `effect` says.
cl_int launch_and_damage(Effect effect, const Record& kernel, cl_command_queue queue, std::span<const cl_mem> buffers,
                         const std::function<cl_int()>& launch);

}  // namespace ballast::test::fault
