#include "core/os/child.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <system_error>

#include "core/os/windows/win32.hpp"
#include "core/text.hpp"

namespace ballast {
namespace {

using namespace windows;

// A program splits its own command line. This quotes a word so that the C runtime gets it back unchanged: backslashes
// are doubled only before a quotation mark. The program may be cmd, so its operators are quoted too.
std::wstring quoted_word(const std::wstring& word) {
  if (!word.empty() && word.find_first_of(L" \t\n\v\"&|<>^(),;=") == std::wstring::npos) return word;
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

// The block must be sorted by name, whatever its case. The first setting of a name is the one that counts.
std::wstring environment_block(const std::vector<std::string>& variables) {
  const auto is_before = [](const std::wstring& left, const std::wstring& right) {
    return CompareStringOrdinal(left.c_str(), -1, right.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  };
  std::map<std::wstring, std::wstring, decltype(is_before)> entries;
  // The names that hold each drive's working folder start with an equals sign.
  for (const std::string& entry : variables) entries.emplace(wide(entry.substr(0, entry.find('=', 1))), wide(entry));
  std::wstring block;
  for (const auto& [name, entry] : entries) block += entry + L'\0';
  return block + L'\0';
}

// CreateProcess would look in this program's folder before PATH.
std::wstring file_of_program(const std::string& program) {
  const std::wstring name = wide(program), folders = L".;" + wide(variable("PATH").value_or(""));
  for (const std::wstring& candidate : {name + L".exe", name}) {
    std::wstring file = filled_text([&](wchar_t* text, DWORD size) {
      return SearchPathW(folders.c_str(), candidate.c_str(), nullptr, size, text, nullptr);
    });
    if (file.empty()) continue;
    // CreateProcess would give a batch file to cmd, which takes parts of its arguments for commands.
    const std::string ending = folded(narrow(std::filesystem::path(file).extension().wstring()));
    if (ending != ".bat" && ending != ".cmd") return file;
    throw std::system_error(ENOEXEC, std::generic_category(), "cannot run " + program);
  }
  throw std::system_error(ENOENT, std::generic_category(), "cannot run " + program);
}

// The system closes this job when this process ends, and that ends the children. Their own children are left out.
HANDLE job_of_children() {
  static const HANDLE job = [] {
    const HANDLE created = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    SetInformationJobObject(created, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    return created;
  }();
  return job;
}

// Starts the program, and returns the handle of its process.
int start_process(const std::vector<std::string>& words, const std::vector<std::string>& variables,
                  STARTUPINFOEXW& startup, DWORD flags) {
  std::wstring line, block = environment_block(variables);
  for (const std::string& word : words) line += (line.empty() ? L"" : L" ") + quoted_word(wide(word));
  startup.StartupInfo.cb = sizeof(startup);
  PROCESS_INFORMATION process{};
  flags |= CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  if (!succeeded(CreateProcessW(file_of_program(words.front()).c_str(), line.data(), nullptr, nullptr, TRUE, flags,
                                block.data(), nullptr, &startup.StartupInfo, &process)))
    throw std::system_error(errno, std::generic_category(), "cannot run " + words.front());
  AssignProcessToJobObject(job_of_children(), process.hProcess);
  ResumeThread(handle_of(owned(process.hThread)));
  return HandleToLong(process.hProcess);
}

STARTUPINFOEXW with_streams(const std::array<HANDLE, 3>& streams) {
  return {
      {.dwFlags = STARTF_USESTDHANDLES, .hStdInput = streams[0], .hStdOutput = streams[1], .hStdError = streams[2]}};
}

// Starts the program with this process's console and streams. The console sends Ctrl+C to both, and only the program
// is to act on it.
int start_in_foreground(const std::vector<std::string>& words) {
  SetConsoleCtrlHandler([](DWORD event) -> BOOL { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }, TRUE);
  const std::array streams{GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                           GetStdHandle(STD_ERROR_HANDLE)};
  for (const HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOEXW startup = with_streams(streams);
  return start_process(words, environment(), startup, 0);
}

Ending ending_of(DWORD status) {
  using enum Ending::Cause;
  const int code = static_cast<int>(status);
  switch (status) {
    case aborted_status:
    case STATUS_STACK_BUFFER_OVERRUN: return {abort, code};  // Microsoft's abort() ends with this one.
    case timed_out_status: return {time_limit, code};
    case STATUS_CONTROL_C_EXIT: return {interrupted, code};
    // The codes of exceptions start with 8, C or E, and a small negative number from `exit` starts with F.
    default: return {status >= 0x80000000 && status < 0xF0000000 ? crash : exit, code};
  }
}

}  // namespace

std::string Ending::text() const {
  return cause == Cause::exit ? fmt::format("exit status {}", code)
                              : fmt::format("exception 0x{:08X}", static_cast<DWORD>(code));
}

Child::Child(const Command& command) {
  const File nothing = owned(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                         nullptr, OPEN_EXISTING, 0, nullptr));
  const auto inherited = [&](const File* stream) {
    return duplicate(handle_of(stream != nullptr && *stream ? *stream : nothing), true);
  };
  const std::array streams{inherited(command.input), inherited(command.output), inherited(command.errors)};
  std::array handles{handle_of(streams[0]), handle_of(streams[1]), handle_of(streams[2])};
  STARTUPINFOEXW startup = with_streams(handles);

  // Without this list, the child would get every handle that the host has made inheritable.
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &bytes);
  std::vector<std::byte> storage(bytes);
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
      startup.lpAttributeList, DeleteProcThreadAttributeList);
  UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(), sizeof(handles), nullptr,
                            nullptr);
  // A child without a console gets no Ctrl+C, and opens no window over a host that has no console either.
  process_ = start_process(command.words, command.variables, startup, command.is_apart ? DETACHED_PROCESS : 0);
}

Child::~Child() {
  kill();
  wait();
}

void Child::kill() const {
  if (process_ != 0) TerminateProcess(LongToHandle(process_), STATUS_CONTROL_C_EXIT);
}

Ending Child::wait() {
  if (process_ == 0) return {};
  const File process(std::exchange(process_, 0));
  DWORD status = 0;
  WaitForSingleObject(handle_of(process), INFINITE);
  GetExitCodeProcess(handle_of(process), &status);
  return ending_of(status);
}

Ending Child::supervise(const std::vector<std::string>& words, const std::function<int(int)>& cannot_run,
                        const std::function<bool()>& must_end) {
  constexpr DWORD between_looks_ms = 100, patience_ms = 1000;
  Child child(0);
  try {
    child.process_ = start_in_foreground(words);
  } catch (const std::system_error& error) {
    return {Ending::Cause::exit, cannot_run(error.code().value())};
  }
  const auto ends_within = [&](DWORD ms) {
    return WaitForSingleObject(LongToHandle(child.process_), ms) != WAIT_TIMEOUT;
  };
  while (!ends_within(between_looks_ms)) {
    if (must_end() && !ends_within(patience_ms)) child.kill();
  }
  return child.wait();
}

int become_program(const std::vector<std::string>& words) {
  int failure = 0;
  const Ending ending = Child::supervise(
      words, [&](int error) { return failure = error; }, [] { return false; });
  if (failure == 0) std::exit(ending.code);
  return failure;
}

// A status lasts for as long as a handle to its process.
void keep_childrens_statuses() {}

int pass_on(Ending ending) { return ending.code; }

}  // namespace ballast
