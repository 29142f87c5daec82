// A channel is a named pipe, because an anonymous one has only one direction.
#include <algorithm>
#include <random>
#include <system_error>

#include "core/os/child.hpp"
#include "core/os/windows/privacy.hpp"

namespace ballast {
namespace {

using namespace windows;

// Returns nullopt once the other end is closed and all that it sent has been read.
std::optional<DWORD> bytes_waiting(const File& pipe) {
  DWORD count = 0;
  if (PeekNamedPipe(handle_of(pipe), nullptr, 0, nullptr, &count, nullptr) == FALSE) return std::nullopt;
  return count;
}

}  // namespace

std::pair<Channel, Channel> Channel::connected_pair() {
  constexpr DWORD buffer_bytes = 1 << 18;
  const std::wstring name =
      LR"(\\.\pipe\ballast-)" + std::to_wstring(process_id()) + L'-' + std::to_wstring(std::random_device()());
  File ours = owned(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                     PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, buffer_bytes, buffer_bytes, 0,
                                     for_this_user_alone()));
  File theirs =
      ours ? owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr))
           : File();
  if (!theirs) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  return {Channel{std::move(ours)}, Channel{std::move(theirs)}};
}

Channel Channel::standard_input() { return {duplicate(GetStdHandle(STD_INPUT_HANDLE))}; }

void Channel::send(std::string_view text) const {
  DWORD count = 0;
  WriteFile(handle_of(file), text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
}

std::optional<std::string> Channel::receive() const {
  const std::optional<DWORD> waiting = bytes_waiting(file);
  if (!waiting) return std::nullopt;
  std::string text(*waiting, '\0');
  DWORD count = 0;
  if (*waiting > 0 && ReadFile(handle_of(file), text.data(), *waiting, &count, nullptr) == FALSE) return std::nullopt;
  return text.substr(0, count);
}

// Only a pipe that is opened for asynchronous use can be waited for, and the child reads its end as a plain stream.
void Channel::wait_for_any(std::span<const Channel* const> channels, std::chrono::milliseconds limit) {
  constexpr DWORD pause_ms = 5;
  const auto end = std::chrono::steady_clock::now() + limit;
  const auto is_quiet = [](const Channel* channel) { return bytes_waiting(channel->file) == 0U; };
  while (std::ranges::all_of(channels, is_quiet) && std::chrono::steady_clock::now() < end) Sleep(pause_ms);
}

}  // namespace ballast
