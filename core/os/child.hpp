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
    crash,       // A signal that is not listed here ended it, or on Windows an exception.
    time_limit,  // The time limit of become_expendable ran out.
    interrupted  // A user, or the system, asked it to stop.
  };

  Cause cause = Cause::exit;
  int code = 0;  // This is the exit status, or the number of the signal or exception.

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
  // A stream that is left null is connected to the null device.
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
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void kill() const;
  Ending wait();

  // Runs a program with this process's files and signal settings, so that from outside the two processes act as one.
  // This process must be single-threaded, and its signals stay blocked afterwards. If the program cannot start,
  // `cannot_run` gets an errno value and returns the exit status. `must_end` is called after alert_supervisor. Once it
  // returns true, the child gets a second to end by itself, and is then stopped.
  static Ending supervise(const std::vector<std::string>& words, const std::function<int(int)>& cannot_run,
                          const std::function<bool()>& must_end);

 private:
  explicit Child(int process) : process_(process) {}

  int process_ = 0;  // This is the process ID, or on Windows a handle. It is zero once the child has been waited for.
};

// Makes sure that `wait` gets a status. A program may inherit SIGCHLD as ignored, which discards its children's.
void keep_childrens_statuses();

// Returns the exit status, or ends this process by the signal that ended the child.
int pass_on(Ending ending);

}  // namespace ballast
