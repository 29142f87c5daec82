// These functions read and write the ABI's size-prefixed structs. The other side may use an older or newer ABI version.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>

#include "core/error.hpp"

namespace ballast {

// This is a struct's size in ABI 1.0. A struct that has grown since then needs a specialisation.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<ballast_view> = offsetof(ballast_view, batch_places);
template <>
inline constexpr std::size_t first_size<ballast_queue> = offsetof(ballast_queue, alpha_times);
template <>
inline constexpr std::size_t first_size<ballast_call> = offsetof(ballast_call, window);

template <class Struct>
void require_abi_struct(const Struct* given, std::string_view name) {
  if (given == nullptr) throw Error(Status::invalid, "{} is null", name);
  if (given->size < first_size<Struct>) {
    throw Error(Status::invalid, "{}: size is {}, but must be set to sizeof (at least {})", name, given->size,
                first_size<Struct>);
  }
}

// Copies the fields that this version knows and ignores any others, which is safe for callbacks and function tables.
template <class Struct>
Struct read_known_fields(const Struct* given, std::string_view name) {
  require_abi_struct(given, name);
  Struct known{};
  std::memcpy(&known, given, std::min<std::size_t>(given->size, sizeof(Struct)));
  return known;
}

// Copies a request. It rejects unknown fields that are not zero, because they could change the request's meaning.
template <class Struct>
Struct read_request(const Struct* given, std::string_view name) {
  if (given != nullptr && given->size == sizeof(Struct)) [[likely]]
    return *given;
  const Struct known = read_known_fields(given, name);
  const std::span bytes(reinterpret_cast<const std::byte*>(given), given->size);
  const auto newer = bytes.subspan(std::min(bytes.size(), sizeof(Struct)));
  if (std::any_of(newer.begin(), newer.end(), [](std::byte byte) { return byte != std::byte{}; })) {
    throw Error(Status::unsupported, "{} sets fields from a newer version of the ABI", name);
  }
  return known;
}

template <class Struct>
void write_known_fields(Struct value, Struct* target, std::string_view name) {
  require_abi_struct(target, name);
  value.size = std::min<std::uint32_t>(target->size, sizeof(Struct));
  std::memcpy(target, &value, value.size);
}

constexpr bool has_every_entry(const ballast_plugin& table) {
  return table.name && table.open && table.close && table.device_count && table.describe_device && table.query &&
         table.run && table.last_error && table.extension;
}

}  // namespace ballast
