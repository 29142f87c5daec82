// What the layer's own files share.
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

// The ICD loader's own function of this name.
#define DRIVER(name)                                                                                                 \
  ([] {                                                                                                              \
    static auto* const function = reinterpret_cast<decltype(&::name)>(ballast::test::fault::driver_function(#name)); \
    return function;                                                                                                 \
  }())

namespace ballast::test::fault {

void* driver_function(const char* name);

// ---- rules.cpp ----

// One call, as rules see it.
struct Subject {
  Record record;
  std::int64_t largest_buffer = 0;
  std::string_view source{};  // of a build
  cl_mem_flags buffer_flags = 0;
};

// The rule that strikes this call. A raise or a hang happens here, and a lost device comes back as an error.
std::optional<Rule> strike(Subject subject);
// The code with which a function that takes no other effect is to fail, or CL_SUCCESS.
cl_int injected_error(const char* function);
Disguise disguise();

// ---- objects.cpp ----

// What is known of an OpenCL object, for as long as the process holds a reference to it.
struct Object {
  std::string kind;
  std::int64_t references = 1;
  std::size_t bytes = 0;                // of a buffer
  cl_int failure = CL_SUCCESS;          // of an event
  std::string source{};                 // of a program, unless it comes from a binary
  cl_program stand_in = nullptr;        // a program's rewritten twin
  Record record{};                      // of a program or a kernel
  cl_mem_flags flags = 0;               // of a buffer
  cl_command_queue queue = nullptr;     // of an event
  std::int64_t number = 0;              // of an event's command, or of a queue's last one
  std::int64_t flushed = 0;             // how many of a queue's commands
  std::map<cl_uint, cl_mem> buffers{};  // a kernel's arguments
};

void adopt(void* handle, Object object);
// Calls `action` under the lock, unless the handle is unknown.
void with_object(void* handle, const std::function<void(Object&)>& action);
// A copy; blank for an unknown handle.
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

// For a command that the driver has taken, after its event has been adopted.
void note_command(const Command& command);
void note_flush(cl_command_queue queue);
void note_host_memory(cl_mem buffer, const void* memory, std::size_t bytes);
void note_release(void* handle);

// ---- damage.cpp ----

// Calls `launch`, waits for it, and changes the numbers that it wrote to `buffers` as `effect` says.
cl_int launch_and_damage(Effect effect, const Record& kernel, cl_command_queue queue, std::span<const cl_mem> buffers,
                         const std::function<cl_int()>& launch);

}  // namespace ballast::test::fault
