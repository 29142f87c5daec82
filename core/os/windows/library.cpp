#include "core/os/library.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <mutex>
#include <set>
#include <vector>

#include "core/os/process.hpp"
#include "core/os/windows/win32.hpp"

namespace ballast {
namespace {

namespace fs = std::filesystem;
using namespace windows;

// A std::string would be destroyed too early for a load during exit.
thread_local std::array<char, 1024> failure_text{};
thread_local bool has_failure = false;

// Returns the names of the libraries that a mapped module needs.
std::vector<const char*> imports_of(HMODULE module) {
  const auto* const base = reinterpret_cast<const char*>(module);
  const auto& header =
      *reinterpret_cast<const IMAGE_NT_HEADERS*>(base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
  const DWORD table = header.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  std::vector<const char*> names;
  if (table == 0) return names;
  for (const auto* entry = reinterpret_cast<const IMAGE_IMPORT_DESCRIPTOR*>(base + table); entry->Name != 0; ++entry)
    names.push_back(base + entry->Name);
  return names;
}

// The loader wants a bare name, or else a whole path with backslashes.
fs::path for_loader(const char* file) {
  fs::path path = wide(file);
  std::error_code ignored;
  return path.has_parent_path() ? fs::absolute(path, ignored).make_preferred() : path;
}

// Finds a bare name as the loader would, but not in the working folder, whose files may be anyone's. Returns an empty
// path if there is no such library.
fs::path found_library(const fs::path& file) {
  if (file.has_parent_path() || GetModuleHandleW(file.c_str()) != nullptr) return file;
  const fs::path program =
      filled_text([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
  const std::wstring folders = program.parent_path().wstring() + L';' + filled_text(GetSystemDirectoryW) + L';' +
                               wide(variable("PATH").value_or(""));
  return filled_text([&](wchar_t* text, DWORD size) {
    return SearchPathW(folders.c_str(), file.c_str(), L".dll", size, text, nullptr);
  });
}

// The libraries that it needs are looked for in its own folder first.
HMODULE load_module(const fs::path& file, DWORD flags = 0) {
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX, &mode);
  const HMODULE module =
      LoadLibraryExW(file.c_str(), nullptr, flags | (file.is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0));
  const DWORD error = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  SetLastError(error);
  return module;
}

// The system gives one error for a library that is absent and for one that lacks another, so the imports are tried.
std::string why_unloadable(const fs::path& file, DWORD error) {
  const HMODULE unbound = error == ERROR_MOD_NOT_FOUND ? load_module(file, DONT_RESOLVE_DLL_REFERENCES) : nullptr;
  std::string cause = message_for(error);
  if (unbound == nullptr) return cause;
  const std::vector<const char*> needed = imports_of(unbound);
  const std::vector<std::string> names(needed.begin(), needed.end());
  FreeLibrary(unbound);
  for (const std::string& name : names) {
    std::error_code ignored;
    const fs::path beside = file.parent_path() / name;
    const HMODULE module = load_module(fs::exists(beside, ignored) ? beside : fs::path(name));
    if (module == nullptr) return "it needs " + name + ": " + message_for(GetLastError());
    FreeLibrary(module);
  }
  return cause;
}

}  // namespace

DynamicLibrary DynamicLibrary::load(const char* file) {
  const fs::path path = found_library(for_loader(file));
  const HMODULE module = path.empty() ? nullptr : load_module(path);
  if (module == nullptr) {
    const std::string cause = path.empty() ? message_for(ERROR_MOD_NOT_FOUND) : why_unloadable(path, GetLastError());
    std::snprintf(failure_text.data(), failure_text.size(), "%s: %s", file, cause.c_str());
  }
  has_failure = module == nullptr;
  return DynamicLibrary(module);
}

const char* DynamicLibrary::last_failure() { return std::exchange(has_failure, false) ? failure_text.data() : nullptr; }

DynamicLibrary DynamicLibrary::if_loaded(const char* file) {
  HMODULE module = nullptr;
  GetModuleHandleExW(0, for_loader(file).c_str(), &module);
  return DynamicLibrary(module);
}

void* DynamicLibrary::symbol(const std::string& name) const {
  if (!*this) return nullptr;
  std::vector modules{static_cast<HMODULE>(handle_)};
  for (std::size_t index = 0; index < modules.size(); ++index) {
    if (void* const found = function_in<void>(modules[index], name.c_str())) return found;
    for (const char* import : imports_of(modules[index])) {
      const HMODULE module = GetModuleHandleA(import);
      if (module != nullptr && std::ranges::count(modules, module) == 0) modules.push_back(module);
    }
  }
  return nullptr;
}

// Only the program can replace a library's own definition, and only by exporting its own.
void* first_symbol(const char* name) {
  void* const programs = function_in<void>(GetModuleHandleW(nullptr), name);
  return programs != nullptr ? programs
                             : function_in<void>(module_containing(reinterpret_cast<void*>(&first_symbol)), name);
}

const char* file_containing(const void* address) {
  const HMODULE module = module_containing(address);
  if (module == nullptr) return nullptr;
  std::string file =
      narrow(filled_text([&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); }));
  // Callers keep the name, so it is never freed.
  static std::mutex& mutex = *new std::mutex;
  static auto* const names = new std::set<std::string>;
  const std::lock_guard lock(mutex);
  return names->insert(std::move(file)).first->c_str();
}

// Windows has no fork.
bool loader_is_busy() { return false; }

bool is_truncated_library(const char* file) {
  std::error_code error;
  const fs::path path = wide(file);
  const std::uintmax_t size = fs::file_size(path, error);
  std::ifstream stream(path, std::ios::binary);
  const auto read_at = [&](std::streamoff place, auto& part) {
    return static_cast<bool>(stream.seekg(place).read(reinterpret_cast<char*>(&part), sizeof(part)));
  };
  IMAGE_DOS_HEADER start{};
  IMAGE_NT_HEADERS header{};
  if (error || !read_at(0, start) || start.e_magic != IMAGE_DOS_SIGNATURE) return false;
  if (!read_at(start.e_lfanew, header)) return true;
  if (header.Signature != IMAGE_NT_SIGNATURE) return false;
  const std::size_t sections =
      start.e_lfanew + offsetof(IMAGE_NT_HEADERS, OptionalHeader) + header.FileHeader.SizeOfOptionalHeader;
  for (std::size_t index = 0; index < header.FileHeader.NumberOfSections; ++index) {
    IMAGE_SECTION_HEADER section{};
    if (!read_at(sections + index * sizeof(section), section) ||
        std::uintmax_t{section.PointerToRawData} + section.SizeOfRawData > size)
      return true;
  }
  return false;
}

}  // namespace ballast
