// The one place where Ballast starts other processes.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/os/file.hpp"
#include "core/os/process.hpp"

namespace ballast {

struct Ending {
  enum class Cause {
    exit,        // It is also given if something else in this process has collected the child's status.
    abort,       // The child called abort().
    crash,       // Any other signal that is not listed here.
    time_limit,  // See become_expendable.
    interrupted  // A user, or the system, asked it to stop.
  };

  Cause cause = Cause::exit;
  int code = 0;  // The exit status, or the number of the signal.

  [[nodiscard]] bool is_success() const { return cause == Cause::exit && code == 0; }
  // As in "exit status 3" and "signal 11, Segmentation fault".
  [[nodiscard]] std::string text() const;
};

// A two-way connection between a parent and its child, whose end is its standard input.
class Channel {
 public:
  static std::pair<Channel, Channel> connected_pair();
  // The child's end.
  static Channel standard_input();

  // It does nothing if the other process has gone.
  void send(std::string_view text) const;
  // What has arrived, without waiting for more. Returns nothing once the other process has gone.
  [[nodiscard]] std::optional<std::string> receive() const;
  // Returns when one of them has something to receive, or after `limit`.
  static void wait_for_any(std::span<const Channel* const> channels, std::chrono::milliseconds limit);

  File file;
};

struct Command {
  std::vector<std::string> words;  // The first is looked up in PATH.
  // A stream that is left null is empty, or is discarded.
  const File* input = nullptr;
  const File* output = nullptr;
  const File* errors = nullptr;
  std::vector<std::string> variables = environment();
  // It gets a process group of its own, which an interrupt from the terminal does not reach.
  bool is_apart = false;
};

// A child process. The destructor kills it if it is still running.
class Child {
 public:
  // The child inherits none of this process's other files or signal settings, and no fork handler runs. Throws a
  // std::system_error if it cannot start.
  explicit Child(const Command& command);
  // Runs `work` in a copy of this process, which must have one thread. The result is the exit status.
  explicit Child(const std::function<int()>& work);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void kill() const;
  Ending wait();

  // Runs `work` as the second constructor does, so that the caller of this process can hardly tell the two apart: it
  // forwards signals, and they stay blocked afterwards. `must_end` is asked after each signal. Once it says so, the
  // child gets a second to end by itself, then a request to stop, and is then killed.
  static Ending supervise(const std::function<int()>& work, const std::function<bool()>& must_end);

 private:
  ProcessId id_ = 0;
};

// A program may inherit the order to discard its children's statuses. This lifts it.
void keep_childrens_statuses();

// Returns the exit status, or ends this process by the signal that ended the child.
int pass_on(Ending ending);

}  // namespace ballast
