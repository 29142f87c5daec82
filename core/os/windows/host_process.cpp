// Each library has a C runtime of its own choice here, so a driver reaches neither the host's locale nor its signal
// handlers. What it can take is the filter for unhandled exceptions, where the host may have its crash reporter.
#include "core/os/host_process.hpp"

#include <xmmintrin.h>

#include <algorithm>
#include <vector>

#include "core/os/windows/win32.hpp"
// It needs windows.h first.
#include <psapi.h>

namespace ballast {
namespace {

// The only way to read the filter is to set one.
LPTOP_LEVEL_EXCEPTION_FILTER current_filter() {
  const LPTOP_LEVEL_EXCEPTION_FILTER filter = SetUnhandledExceptionFilter(nullptr);
  SetUnhandledExceptionFilter(filter);
  return filter;
}

std::vector<HMODULE> loaded_modules() {
  std::vector<HMODULE> modules;
  DWORD bytes = 256 * sizeof(HMODULE);
  do {
    modules.resize(bytes / sizeof(HMODULE));
    if (K32EnumProcessModules(GetCurrentProcess(), modules.data(), bytes, &bytes) == FALSE) return {};
  } while (bytes > modules.size() * sizeof(HMODULE));
  modules.resize(bytes / sizeof(HMODULE));
  return modules;
}

using ShutdownQuery = BOOLEAN NTAPI();
ShutdownQuery* const is_shutting_down =
    windows::function_in<ShutdownQuery>(GetModuleHandleW(L"ntdll.dll"), "RtlDllShutdownInProgress");

}  // namespace

std::optional<std::string_view> driver_is_gone() noexcept {
  if (threads_are_gone()) return "OpenCL cannot be used while the process is ending";
  return std::nullopt;
}

bool was_forked() noexcept { return false; }

// Windows ends the other threads after the program's exit handlers, and before those of any library.
bool threads_are_gone() noexcept { return is_shutting_down != nullptr && is_shutting_down() != FALSE; }

// No header declares these places, which are the same in every Windows for x64.
bool holds_loader_lock() noexcept {
  constexpr std::size_t lock_in_process_block = 0x110;
  const std::byte* process_block = nullptr;
  asm("movq %%gs:0x60, %0" : "=r"(process_block));  // GCC 12 takes __readgsqword for a read through a null pointer.
  const auto* const lock = *reinterpret_cast<const CRITICAL_SECTION* const*>(process_block + lock_in_process_block);
  return lock != nullptr && HandleToULong(lock->OwningThread) == GetCurrentThreadId();
}

// Only a fork could separate the driver from its threads.
void claim_driver() noexcept {}

// MinGW's fesetenv sets only the x87 unit, and nearly all arithmetic is done by SSE.
DefaultFloatingPoint::DefaultFloatingPoint() : previous_sse_(_mm_getcsr()) {
  std::fegetenv(&previous_);
  std::fesetenv(FE_DFL_ENV);
  _mm_setcsr(_MM_MASK_MASK);
}

DefaultFloatingPoint::~DefaultFloatingPoint() {
  std::fesetenv(&previous_);
  _mm_setcsr(previous_sse_);
}

struct DriverScope::Saved {
  LPTOP_LEVEL_EXCEPTION_FILTER filter = current_filter();
  std::vector<HMODULE> modules = loaded_modules();
};

DriverScope::DriverScope() : saved_(std::make_unique<Saved>()) {}

// Another thread of the host may have set a filter meanwhile, so only one in a newly loaded library is taken out.
DriverScope::~DriverScope() {
  const HMODULE owner = windows::module_containing(reinterpret_cast<void*>(current_filter()));
  if (owner != nullptr && !saved_->modules.empty() && std::ranges::count(saved_->modules, owner) == 0)
    SetUnhandledExceptionFilter(saved_->filter);
}

std::function<void()> in_this_threads_locale(std::function<void()> work) { return work; }

struct DriverStart::Saved {
  DriverScope scope;
};

DriverStart::DriverStart() : saved_(std::make_unique<Saved>()) {}

DriverStart::~DriverStart() = default;

}  // namespace ballast
