// These serve the rare calls that Ballast does not take as they are: a bad one, or one for a backend on the CPU.
#pragma once

#include <map>

#include "ballast/ballast.hpp"
#include "dropin/clblast/types.hpp"

namespace clblast {

// CLBlast has a status for each fault of each operand.
StatusCode status_of(const ballast::detail::BadArgument& bad);
// Returns the status of the first operand that has no buffer, or does not lie within it.
StatusCode check_buffers(const ballast::Call& call);

// Returns whether any of the call's buffers is read-only or write-only.
bool has_access_flags(const ballast::Call& call);

// Maps a call's buffers into host memory after the queue's earlier commands, until it is destroyed.
class MappedOperands {
 public:
  MappedOperands(const ballast::Call& call, cl_command_queue queue);
  MappedOperands(const MappedOperands&) = delete;
  MappedOperands& operator=(const MappedOperands&) = delete;
  ~MappedOperands();

  [[nodiscard]] StatusCode status() const { return StatusCode{error_}; }
  [[nodiscard]] const ballast::Call& call() const { return call_; }

 private:
  ballast::Call call_;
  cl_command_queue queue_;
  cl_int error_;
  std::map<cl_mem, void*> addresses_;
};

}  // namespace clblast
