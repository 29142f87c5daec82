// This file implements the C API, apart from the BLAS routines, on top of libballast's own plugin table.
#include <atomic>
#include <memory>
#include <mutex>

#include "core/error.hpp"
#include "core/os/process.hpp"
#include "core/report.hpp"
#include "runtime/api/runner.hpp"

namespace {

// The default handle is never closed, because calls may come from any static destructor.
std::atomic<ballast_handle*> process_handle{nullptr};

// One thread opens it at a time, so that a bad variable gets one warning.
std::mutex opening;

// A forked child lacks the thread that may hold the lock. So it resets the lock, and can open a handle for itself.
__attribute__((constructor)) void free_lock_in_children() {
  ballast::on_fork(nullptr, nullptr, [] { std::construct_at(&opening); });
}

// Passes a status on. The message of a failure is first put into the caller's words.
template <class AnyCall>
ballast_status outcome_of(const AnyCall& call, ballast_status status) noexcept {
  if (status == BALLAST_DONE) return status;
  ballast::guarded([&] { throw std::runtime_error(ballast::detail::retold(ballast::last_error(), call)); });
  return status;
}

}  // namespace

const ballast_plugin* ballast_table() { return ballast_plugin_entry(); }

ballast_status ballast_open(const ballast_options* options, ballast_handle** handle) {
  return ballast_table()->open(options, handle);
}

void ballast_close(ballast_handle* handle) {
  if (handle != process_handle) ballast_table()->close(handle);
}

ballast_handle* ballast_default_handle() {
  if (process_handle != nullptr) return process_handle;
  const std::lock_guard lock(opening);
  ballast_handle* handle = nullptr;
  if (process_handle == nullptr && ballast_open(nullptr, &handle) == BALLAST_DONE) process_handle = handle;
  return process_handle;
}

const char* ballast_last_error() { return ballast::last_error(); }

ballast_status ballast_report(ballast_handle* handle, ballast_text_sink sink, void* context) {
  handle = ballast::api::or_default(handle);
  const void* extension = ballast_table()->extension(handle, BALLAST_EXTENSION_REPORT);
  if (extension != nullptr)
    return static_cast<const ballast_report_extension*>(extension)->report(handle, sink, context);
  return ballast::guarded([] { throw ballast::Error(ballast::Status::unsupported, "this handle keeps no report"); });
}

void ballast_write_reports() { ballast::write_reports(); }

namespace ballast::api {

ballast_handle* or_default(ballast_handle* handle) { return handle != nullptr ? handle : ballast_default_handle(); }

ballast_status Runner::run(const Call& call) const noexcept {
  if (kept != nullptr) {
    *kept = call;
    return BALLAST_DONE;
  }
  ballast_handle* backend = or_default(handle);
  AbiCall descriptor(call);
  descriptor.set_queue(queue);
  return outcome_of(call, backend != nullptr ? ballast_table()->run(backend, descriptor.get()) : BALLAST_FAILED);
}

ballast_status Runner::run_lapack(LapackCall call) const noexcept {
  ballast_handle* backend = or_default(handle);
  if (backend == nullptr) return BALLAST_FAILED;
  call.queue = queue;
  const void* extension = ballast_table()->extension(backend, BALLAST_EXTENSION_LAPACK);
  return outcome_of(call,
                    static_cast<const ballast_lapack_extension*>(extension)->run(backend, AbiLapackCall(call).get()));
}

ballast_status Runner::skip(Type type) const noexcept {
  return queue != nullptr ? run(detail::empty_device_call(type)) : BALLAST_DONE;
}

ballast_status Runner::reject(const char* routine, const detail::BadArgument& bad) noexcept {
  return guarded([&] { throw Error(Status::invalid, "{}", bad.describe(routine)); });
}

}  // namespace ballast::api
