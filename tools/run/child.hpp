// Runs a program so that its caller can hardly tell that we stand between them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace ballast::tools {

class Program {
 public:
  // A name, looked up in PATH, and its arguments. The words must outlast this object.
  explicit Program(std::span<char* const> words);

  // Replaces this process. Returns only if it cannot, with a message and a shell's status: 127 or 126.
  [[nodiscard]] int take_over() const;
  // Forwards signals to it until it ends, and gives its status as `waitpid` does. Signals stay blocked afterwards.
  // `must_end` is asked after each signal. Once it says so, the program gets a second to end by itself, then SIGTERM,
  // then SIGKILL.
  [[nodiscard]] int run_as_child(const std::function<bool()>& must_end) const;
  // What it writes to stdout and stderr.
  [[nodiscard]] std::string output() const;

 private:
  std::vector<char*> words_;
};

// Gives the child's exit status, or ends this process with the signal that ended the child.
int pass_on(int wait_status);

}  // namespace ballast::tools
