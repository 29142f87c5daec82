#include "dropin/clblast/request.hpp"

#include "core/error.hpp"
#include "core/read_batch.hpp"
#include "core/settings.hpp"
#include "dropin/clblast/operands.hpp"

namespace clblast {
namespace {

using ballast::Status, ballast::Type;

// A status that names the argument needs no message unless the user asks for one.
StatusCode told(StatusCode status, const std::string& message) {
  static const ballast::Log log = ballast::read_settings(nullptr).log();
  const bool is_vague = status == StatusCode::invalid_value || status == StatusCode::unknown_error;
  log.write(is_vague ? ballast::LogLevel::warn : ballast::LogLevel::info, message);
  return status;
}

void give_type(ballast::View& view, Type type) {
  if (view.type == Type::complex128) {
    view.type = type;
  } else if (view.type == Type::float64) {
    view.type = ballast::real_type(type);
  }
}

}  // namespace

Request::Request(Type type, cl_command_queue* queue, cl_event* event)
    : type_(type), queue_(queue != nullptr ? *queue : nullptr), event_(event) {
  require(queue_ != nullptr, StatusCode::invalid_command_queue);
}

Request& Request::sizes(std::initializer_list<size_t> extents) {
  for (const size_t extent : extents) require(static_cast<Index>(extent) > 0, StatusCode::invalid_dimension);
  return *this;
}

Request& Request::increments(size_t x, size_t y, size_t z) {
  return require(static_cast<Index>(x) > 0, StatusCode::invalid_increment_x)
      .require(static_cast<Index>(y) > 0 && static_cast<Index>(z) > 0, StatusCode::invalid_increment_y);
}

Request& Request::require(bool holds, StatusCode otherwise) {
  if (!holds && refusal_ == StatusCode::success) refusal_ = otherwise;
  return *this;
}

Request Request::giving(cl_event* event) const {
  Request other = *this;
  other.event_ = event;
  return other;
}

Request Request::only_checking() const {
  Request other = giving(nullptr);
  other.only_checks_ = true;
  return other;
}

StatusCode Request::run(ballast::Call call) const noexcept try {
  if (refusal_ != StatusCode::success) return refusal_;
  for (ballast::View* view : {&call.a, &call.b, &call.c}) give_type(*view, type_);
  if (only_checks_) {
    if (const StatusCode fault = check_buffers(call); fault != StatusCode::success) return fault;
    const auto check_output = [&] {
      check_reach(call.c, call.c.name.text, call.batch_count, ballast::Access::written);
    };
    if (ballast::guarded(check_output) == BALLAST_DONE) return StatusCode::success;
    return told(StatusCode::invalid_value, ballast::last_error());
  }

  const ballast::Handle blas;
  ballast::Result result = blas.on({.queue = queue_, .done = event_}).run(call);
  if (result) return StatusCode::success;
  if (const StatusCode fault = check_buffers(call); fault != StatusCode::success) return told(fault, result.message());
  // A backend on the CPU takes no buffers. A kernel must obey a buffer's access flags, which CLBlast ignores.
  if (result.status() == Status::unsupported || (result.status() == Status::invalid && has_access_flags(call))) {
    const MappedOperands mapped(call, queue_);
    if (mapped.status() != StatusCode::success) return told(mapped.status(), "a buffer cannot be mapped for the CPU");
    result = blas.run(mapped.call());
  }
  if (result) return skip();
  return told(result.status() == Status::invalid ? StatusCode::invalid_value : StatusCode::unknown_error,
              result.message());
} catch (const std::exception&) {
  return StatusCode::out_of_host_memory;
}

StatusCode Request::skip(Type /*type*/) const noexcept {
  if (refusal_ != StatusCode::success || event_ == nullptr) return refusal_;
  return StatusCode{clEnqueueMarkerWithWaitList(queue_, 0, nullptr, event_)};
}

StatusCode Request::reject(const char* routine, const ballast::detail::BadArgument& bad) const noexcept {
  if (refusal_ != StatusCode::success) return refusal_;
  const StatusCode status = status_of(bad);
  ballast::guarded([&] { told(status, bad.in(type_).describe(routine)); });
  return status;
}

}  // namespace clblast
