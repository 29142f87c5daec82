// A failure is told in the caller's own words: the routine's full name, and the name of its argument.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "ballast/call.hpp"
#include "ballast/lapack_call.hpp"

namespace ballast::detail {

// Returns a name such as "saxpy", "isamax" or "dznrm2" for a stem such as "axpy".
inline std::string full_name(std::string_view stem, Type type) {
  if (stem.ends_with("sdot")) return std::string(stem);
  const auto letter = [](Type of) { return std::string(1, "?sdczhb?"[static_cast<std::size_t>(of) % 8]); };
  const std::string own = letter(type), real = is_complex(type) ? letter(real_type(type)) : "";
  if (stem.starts_with('i') && (stem.ends_with("max") || stem.ends_with("min")))
    return "i" + own + std::string(stem.substr(1));
  if (stem == "real_scal") return own + real + "scal";
  if (stem == "rot") return own + real + "rot";
  return (stem == "asum" || stem == "nrm2" ? real : "") + own + std::string(stem);
}

struct Operand {
  std::string_view in_descriptor;
  CallersName name;
};

// A backend's message about an operand starts with the operand's name in the descriptor.
inline std::string retold(std::string message, CallersName routine, Type type, std::span<const Operand> operands) {
  if (routine.text == nullptr) return message;
  for (const auto& [slot, name] : operands) {
    if (name.text == nullptr || !message.starts_with(slot)) continue;
    const std::string_view rest = std::string_view(message).substr(slot.size());
    if (!rest.starts_with(": ") && !rest.starts_with(" is ") && !rest.starts_with(" reaches ")) continue;
    message = name.text + std::string(rest);
    break;
  }
  return full_name(routine.text, type) + ": " + message;
}

inline std::string retold(std::string message, const Call& call) {
  const std::array<Operand, 3> operands{{{"a", call.a.name}, {"b", call.b.name}, {"c", call.c.name}}};
  return retold(std::move(message), call.name, call.type(), operands);
}

inline std::string retold(std::string message, const LapackCall& call) {
  const std::array<Operand, LapackCall::operand_count> operands{{{"a", call.a.name},
                                                                 {"b", call.b.name},
                                                                 {"u", call.u.name},
                                                                 {"vt", call.vt.name},
                                                                 {"pivots", call.pivots.name},
                                                                 {"tau", call.tau.name},
                                                                 {"values", call.values.name}}};
  return retold(std::move(message), call.name, call.type(), operands);
}

}  // namespace ballast::detail
