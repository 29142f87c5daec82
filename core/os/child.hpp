// This is the one place where Ballast starts other processes.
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
    exit,        // The child exited, or something else in this process has collected its status.
    abort,       // The child called abort().
    crash,       // A signal that is not listed here ended it.
    time_limit,  // The time limit of become_expendable ran out.
    interrupted  // A user, or the system, asked it to stop.
  };

  Cause cause = Cause::exit;
  int code = 0;  // This is the exit status, or the number of the signal.

  [[nodiscard]] bool is_success() const { return cause == Cause::exit && code == 0; }
  // Returns a text such as "exit status 3" or "signal 11, Segmentation fault".
  [[nodiscard]] std::string text() const;
};

// Connects a parent and its child in both directions. The child's end is its standard input.
class Channel {
 public:
  static std::pair<Channel, Channel> connected_pair();
  // Returns the child's end of the channel.
  static Channel standard_input();

  // It does nothing if the other process has gone.
  void send(std::string_view text) const;
  // Returns what has arrived, without waiting for more. Returns nullopt once the other process has gone.
  [[nodiscard]] std::optional<std::string> receive() const;
  // Returns when one of them has something to receive, or after `limit`.
  static void wait_for_any(std::span<const Channel* const> channels, std::chrono::milliseconds limit);

  File file;
};

struct Command {
  std::vector<std::string> words;  // The first word is the program, which is looked up in PATH.
  // A stream that is left null is connected to /dev/null.
  const File* input = nullptr;
  const File* output = nullptr;
  const File* errors = nullptr;
  std::vector<std::string> variables = environment();
  // If this is set, the child gets its own process group, which an interrupt from the terminal does not reach.
  bool is_apart = false;
};

// Owns a child process. The destructor kills the child if it is still running.
class Child {
 public:
  // The child inherits none of this process's other files or signal settings, and no fork handler runs. Throws a
  // std::system_error if it cannot start.
  explicit Child(const Command& command);
  // Runs `work` in a fork of this process, which must be single-threaded. Its result becomes the exit status.
  explicit Child(const std::function<int()>& work);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void kill() const;
  Ending wait();

  // Runs `work` in a fork and forwards signals to it, so that from outside the two processes act as one. The signals
  // stay blocked afterwards. `must_end` is called after each signal. Once it returns true, the child gets a second to
  // end by itself, then SIGTERM, and then SIGKILL.
  static Ending supervise(const std::function<int()>& work, const std::function<bool()>& must_end);

 private:
  ProcessId id_ = 0;
};

// Resets SIGCHLD to its default. A program may inherit it as ignored, which discards the exit statuses of its children.
void keep_childrens_statuses();

// Returns the exit status, or ends this process by the signal that ended the child.
int pass_on(Ending ending);

}  // namespace ballast
