// A routine runs on a Handle, optionally with a Queue, and returns a Result.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>

#include "ballast/ballast.h"
#include "ballast/call.hpp"
#include "ballast/cpp/arguments.hpp"

// A cl_command_queue and a cl_event are pointers to these types.
struct _cl_command_queue;
struct _cl_event;

namespace ballast {

class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(Status status, std::string message) : status_(status), message_(std::move(message)) {}

  explicit operator bool() const { return status_ == Status::done; }
  [[nodiscard]] Status status() const { return status_; }
  // Returns the cause of a failure.
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  Status status_ = Status::done;
  std::string message_;
};

// Names the OpenCL queue and events for calls on device buffers. Such a call is asynchronous unless an operand or its
// result is in host memory.
struct Queue {
  _cl_command_queue* queue = nullptr;
  std::span<_cl_event* const> wait_for{};
  // If this is not null, it receives an event that covers the whole call. The caller releases the event.
  _cl_event** done = nullptr;
};

// Refers to an open backend. Copies share the backend, any thread may use it, and the last copy closes it.
class Handle {
 public:
  // Uses the process's default handle, which takes its settings from the BALLAST_* environment variables.
  Handle() : Handle(*ballast_table(), ballast_default_handle()) {
    if (backend_ == nullptr) opened_ = outcome(BALLAST_FAILED);
  }

  // Opens libballast with the given options. Their `size` need not be set.
  explicit Handle(const ballast_options& options) : Handle(open(*ballast_table(), options)) {}

  // Borrows a backend that was opened from any plugin's table. Neither this nor `open` needs libballast.
  Handle(const ballast_plugin& table, ballast_backend* backend)
      : table_(&table), backend_(std::shared_ptr<void>(), backend) {}

  static Handle open(const ballast_plugin& table, ballast_options options = {}) {
    Handle handle(table, nullptr);
    if (table.abi_major != BALLAST_ABI_MAJOR) {
      handle.opened_ = {Status::unsupported, "the plugin has ABI version " + std::to_string(table.abi_major)};
      return handle;
    }
    options.size = sizeof(options);
    ballast_backend* backend = nullptr;
    handle.opened_ = handle.outcome(table.open(&options, &backend));
    if (handle.opened_) handle.backend_.reset(backend, table.close);
    return handle;
  }

  // Says whether opening succeeded. If it failed, every call returns the same failure.
  [[nodiscard]] const Result& opened() const { return opened_; }
  [[nodiscard]] const ballast_plugin& table() const { return *table_; }
  [[nodiscard]] ballast_backend* backend() const { return backend_.get(); }

  // Returns a handle to the same backend whose calls run on `queue`. What `queue` points to must outlive those calls.
  // A handle with its own queue keeps that one unless another is named.
  [[nodiscard]] Handle on(const Queue& queue) const {
    Handle handle = *this;
    handle.queue_.size = sizeof(ballast_queue);
    handle.queue_.wait_count = static_cast<std::uint32_t>(queue.wait_for.size());
    if (queue.queue != nullptr || !own_queue_) handle.queue_.queue = queue.queue;
    handle.queue_.wait_events = reinterpret_cast<void* const*>(queue.wait_for.data());
    handle.queue_.done_event = reinterpret_cast<void**>(queue.done);
    return handle;
  }

  // Returns a handle to the same backend with a new queue on its device, which the last copy releases. If there is no
  // device, `opened` says why.
  [[nodiscard]] Handle with_own_queue() const {
    void* queue = nullptr;
    const Result made = ask_device(&ballast_device_extension::open_queue, &queue);
    Handle handle = on({static_cast<_cl_command_queue*>(queue)});
    handle.opened_ = made;
    handle.own_queue_.reset(queue, [owner = *this](void* unused) {
      static_cast<void>(owner.ask_device(&ballast_device_extension::close_queue, unused));
    });
    return handle;
  }
  // Returns the queue of this handle's calls, or null.
  [[nodiscard]] _cl_command_queue* queue() const { return static_cast<_cl_command_queue*>(queue_.queue); }
  // Returns when all calls on the queue have ended.
  Result finish() const { return ask_device(&ballast_device_extension::finish, queue_.queue); }

  // These return a handle whose calls multiply their alpha, or their beta, by a number in a device buffer. The device
  // reads it when it reaches the call, so the host need not wait for an earlier result.
  template <class T>
  [[nodiscard]] Handle alpha_times(Array<T> number) const {
    return with_number(&ballast_queue::alpha_times, number);
  }
  template <class T>
  [[nodiscard]] Handle beta_times(Array<T> number) const {
    return with_number(&ballast_queue::beta_times, number);
  }
  [[nodiscard]] bool has_device_numbers() const { return ballast::has_device_numbers(&queue_); }

  // Builds and self-checks the kernels of the named routines now, as ballast_prepare does. It needs libballast.
  Result prepare(const std::string& names) const {
    if (!opened_) return opened_;
    if (table_ != ballast_table()) return {Status::unsupported, "only a handle of libballast knows routines by name"};
    return outcome(ballast_prepare(backend(), has_queue() ? &queue_ : nullptr, names.c_str()));
  }

  // Calls a function of the backend's ballast_device_extension.
  template <class Function, class... Arguments>
  Result ask_device(Function ballast_device_extension::*function, Arguments... arguments) const {
    if (!opened_) return opened_;
    const void* extension = table_->extension(backend(), BALLAST_EXTENSION_DEVICE);
    if (extension == nullptr) return {Status::unsupported, std::string(table_->name) + " has no OpenCL device"};
    return outcome((static_cast<const ballast_device_extension*>(extension)->*function)(backend(), arguments...));
  }

  // Returns the report so far as JSON, or an empty string if the backend keeps no report.
  [[nodiscard]] std::string report() const {
    std::string json;
    const void* extension = opened_ ? table_->extension(backend(), BALLAST_EXTENSION_REPORT) : nullptr;
    if (extension == nullptr) return json;
    const auto keep = [](void* target, const char* text) { *static_cast<std::string*>(target) = text; };
    static_cast<const ballast_report_extension*>(extension)->report(backend(), keep, &json);
    return json;
  }

  // Runs a call. It uses this handle's queue unless the call has its own.
  Result run(Call call) const {
    if (!opened_) return opened_;
    if (call.queue == nullptr && has_queue()) call.queue = &queue_;
    return outcome(table_->run(backend(), AbiCall(call, table_->abi_minor).get()), call);
  }

  Result run_lapack(LapackCall call) const {
    if (!opened_) return opened_;
    const void* extension = table_->extension(backend(), BALLAST_EXTENSION_LAPACK);
    if (extension == nullptr) return {Status::unsupported, std::string(table_->name) + " has no LAPACK routines"};
    if (call.queue == nullptr && has_queue()) call.queue = &queue_;
    return outcome(static_cast<const ballast_lapack_extension*>(extension)->run(backend(), AbiLapackCall(call).get()),
                   call);
  }

  // The routines call `skip` for a quick return, and `reject` for a bad argument.
  Result skip(Type type) const { return has_queue() ? run(detail::empty_device_call(type)) : opened_; }
  static Result reject(const char* routine, const detail::BadArgument& bad) {
    return {Status::invalid, bad.describe(routine)};
  }

 private:
  [[nodiscard]] bool has_queue() const { return queue_.size != 0; }

  Result outcome(ballast_status status) const {
    return status == BALLAST_DONE ? Result() : Result(static_cast<Status>(status), table_->last_error());
  }

  template <class AnyCall>
  Result outcome(ballast_status status, const AnyCall& call) const {
    if (status == BALLAST_DONE) return {};
    return {static_cast<Status>(status), detail::retold(table_->last_error(), call)};
  }

  // A number in host memory becomes a null buffer, which the backend refuses.
  template <class T>
  [[nodiscard]] Handle with_number(ballast_number ballast_queue::*field, Array<T> number) const {
    const ballast_array place = number.place();
    Handle handle = *this;
    handle.queue_.size = sizeof(ballast_queue);
    handle.queue_.*field = {static_cast<std::uint32_t>(type_of<std::remove_const_t<T>>), 0,
                            place.memory == BALLAST_MEMORY_OPENCL ? place.data : nullptr, place.offset};
    return handle;
  }

  const ballast_plugin* table_;
  std::shared_ptr<ballast_backend> backend_;
  std::shared_ptr<void> own_queue_;
  ballast_queue queue_{};
  Result opened_;
};

}  // namespace ballast
