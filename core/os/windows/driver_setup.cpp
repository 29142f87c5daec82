// A driver is listed in the registry: a GPU's under its display adapter, and any other under Khronos's key.
#include "core/os/driver_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/os/windows/win32.hpp"

namespace ballast {
namespace {

using namespace windows;

constexpr const wchar_t* vendors_key = L"SOFTWARE\\Khronos\\OpenCL\\Vendors";
constexpr const wchar_t* adapters_key =
    L"SYSTEM\\CurrentControlSet\\Control\\Class\\{4d36e968-e325-11ce-bfc1-08002be10318}";

// Returns the names that `name_at` lists in a key of the machine's registry.
std::vector<std::wstring> names_in(const wchar_t* path, const auto& name_at) {
  std::vector<std::wstring> names;
  HKEY key = nullptr;
  if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, path, 0, KEY_READ, &key) != ERROR_SUCCESS) return names;
  const std::unique_ptr<std::remove_pointer_t<HKEY>, decltype(&RegCloseKey)> closer(key, RegCloseKey);
  std::array<wchar_t, 1024> name{};
  for (DWORD index = 0, length = name.size(); name_at(key, index, name.data(), &length) == ERROR_SUCCESS;
       ++index, length = name.size())
    names.emplace_back(name.data(), length);
  return names;
}

// Of a list of texts, this returns the first.
std::string text_in(const std::wstring& path, const wchar_t* name) {
  std::array<wchar_t, 2048> text{};
  DWORD bytes = sizeof(text);
  const LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, path.c_str(), name, RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                                      nullptr, text.data(), &bytes);
  return status == ERROR_SUCCESS ? narrow(text.data()) : "";
}

std::vector<std::wstring> adapters() {
  std::vector<std::wstring> paths = names_in(adapters_key, [](HKEY key, DWORD index, wchar_t* name, DWORD* length) {
    return RegEnumKeyExW(key, index, name, length, nullptr, nullptr, nullptr, nullptr);
  });
  for (std::wstring& path : paths) path = adapters_key + (L'\\' + path);
  return paths;
}

}  // namespace

std::set<std::string> listed_drivers() {
  std::set<std::string> libraries;
  const auto enabled_driver = [](HKEY key, DWORD index, wchar_t* name, DWORD* length) {
    DWORD is_disabled = 0, bytes = sizeof(is_disabled);
    const LSTATUS status =
        RegEnumValueW(key, index, name, length, nullptr, nullptr, reinterpret_cast<BYTE*>(&is_disabled), &bytes);
    if (is_disabled != 0) *length = 0;
    return status;
  };
  for (const std::wstring& library : names_in(vendors_key, enabled_driver)) libraries.insert(narrow(library));
  for (const std::wstring& adapter : adapters()) libraries.insert(text_in(adapter, L"OpenCLDriverName"));
  libraries.erase("");
  return libraries;
}

std::string describe_drivers_and_gpus(std::time_t& last_installed) {
  std::string text;
  for (const std::string& library : listed_drivers()) {
    const FileFacts facts = facts_of_file(wide(library)).value_or(FileFacts{});
    text += fmt::format("{} {} {}\n", library, facts.bytes, facts.written);
    last_installed = std::max(last_installed, facts.placed);
  }
  for (const std::wstring& adapter : adapters())
    text += fmt::format("{} {}\n", text_in(adapter, L"DriverDesc"), text_in(adapter, L"DriverVersion"));
  return text;
}

}  // namespace ballast
