#include "core/os/process.hpp"

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "core/os/windows/win32.hpp"

namespace ballast {

using namespace windows;

ProcessId process_id() { return static_cast<ProcessId>(GetCurrentProcessId()); }

std::uint64_t thread_id() noexcept { return GetCurrentThreadId(); }

std::string own_program() {
  return narrow(filled_text([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); }));
}

std::optional<std::string> variable(const char* name) {
  const std::wstring key = wide(name);
  if (GetEnvironmentVariableW(key.c_str(), nullptr, 0) == 0) return std::nullopt;
  return narrow(
      filled_text([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(key.c_str(), text, size); }));
}

// The C library keeps a copy of its own, in which an empty value means none.
void set_variable(const char* name, const char* value) {
  const std::wstring key = wide(name), text = wide(value != nullptr ? value : "");
  _wputenv((key + L'=' + text).c_str());
  SetEnvironmentVariableW(key.c_str(), value != nullptr ? text.c_str() : nullptr);
}

std::vector<std::string> environment() {
  const auto release = [](wchar_t* block) { FreeEnvironmentStringsW(block); };
  const std::unique_ptr<wchar_t, decltype(release)> block(GetEnvironmentStringsW());
  std::vector<std::string> variables;
  for (const wchar_t* entry = block.get(); entry != nullptr && *entry != 0; entry += std::wcslen(entry) + 1)
    variables.push_back(narrow(entry));
  return variables;
}

// Windows has no fork.
void on_fork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

// The parent has put this process into a job, which ends it when the parent does.
void become_expendable(std::chrono::seconds time_limit) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
  });
  if (time_limit.count() == 0) return;
  std::thread([time_limit] {
    std::this_thread::sleep_for(time_limit);
    TerminateProcess(GetCurrentProcess(), timed_out_status);
  }).detach();
}

void abort_process() noexcept {
  std::fflush(stderr);
  TerminateProcess(GetCurrentProcess(), aborted_status);
  std::abort();
}

// The supervisor looks for the file several times a second, so it needs no waking.
void alert_supervisor(ProcessId /*supervisor*/, const char* file) {
  owned(CreateFileW(wide(file).c_str(), GENERIC_WRITE, FILE_SHARE_WRITE, nullptr, OPEN_ALWAYS, 0, nullptr));
}

}  // namespace ballast
