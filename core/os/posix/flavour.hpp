// POSIX has no call for these. The files in this folder use them, and linux/ and macos/ each define them.
#pragma once

#include <spawn.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <optional>
#include <set>
#include <string>

namespace ballast::posix {

// These are defined in process.cpp.
char** variables();
// Has this process killed when its parent ends. Only on Linux does that outlast an exec.
void end_with_parent();
void forbid_core_file();

// These are defined in child.cpp.
// Makes two connected sockets that no child inherits. Returns a negative number if it cannot, as socketpair does.
int make_socket_pair(std::array<int, 2>& ends);
// Arranges that a child gets no file but its standard streams. Returns the flags that posix_spawn needs for that.
int close_other_files(posix_spawn_file_actions_t& files);

struct ArrivedSignal {
  int number;
  bool is_from_terminal;
};
// Takes one of these blocked signals. If none comes, errno is EAGAIN for a `limit` that has run out.
std::optional<ArrivedSignal> wait_for_signal(const sigset_t& signals, const timespec* limit);

// These are defined in headroom.cpp.
// Returns how much counts against RLIMIT_AS or RLIMIT_DATA now.
std::uint64_t bytes_counted_against(int resource);
// Returns true only if so many more threads are certainly within the system's limit.
bool is_far_from_thread_limit(int count);

// These are defined in host_process.cpp.
std::set<std::string> loaded_libraries();
bool is_only_thread();

}  // namespace ballast::posix
