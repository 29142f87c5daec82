// Under `ballast run`, or once a program has attached the gates, this file interposes them on each BLAS and LAPACK that
// the process loads, by whatever name or path.
//
// The library itself is loaded as usual. Its symbol table is patched to point to the gates, which covers all later
// lookups, including dlsym's. Addresses that the dynamic linker has already bound are replaced too.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "core/os/loaded_object.hpp"
#include "core/supervision.hpp"
#include "dropin/preload/gates.hpp"

namespace ballast::preload {
namespace {

// A slot records which loaded library uses one set of gates. The dynamic linker calls into this file before our own
// constructors have run, so nothing here may depend on one.
struct Slot {
  OwnLibrary library;
  // The witness is one patched entry of the library's symbol table. It shows whether that copy is still loaded.
  const LoadedObject::Symbol* witness = nullptr;
  LoadedObject::Address witness_value = 0;
};
constinit std::array<Slot, slot_count> slots;
constinit std::atomic<std::uint64_t> loads_seen{0};
constinit std::atomic<bool> was_attached{false};

bool is_set(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

// No device is faster at levels 1 and 2 on host memory. Their gates are needed only to count or redirect the calls.
bool wants_every_level() {
  const bool names_backend = is_set("BALLAST_BACKEND") && std::strcmp(std::getenv("BALLAST_BACKEND"), "auto") != 0;
  return names_backend || is_set("BALLAST_REPORT") || is_set("BALLAST_LOG") || is_set("BALLAST_SYSTEM_BLAS") ||
         program_has_cblas_handler();
}

bool wants_gate(const Label& label, Spelling spelling, bool every_level) {
  if (label.level != Level::vectors) return true;
  // NumPy makes such calls while it is imported, which must not start a driver.
  if (!spelling.prefix.empty()) return false;
  return every_level || label.routine == std::string_view("scasum");  // Some OpenBLAS releases get scasum wrong.
}

bool is_gate(const void* address) {
  const auto* const ours = reinterpret_cast<const void*>(&is_gate);
  return std::ranges::any_of(LoadedObject::all(), [&](const LoadedObject& object) {
    return object.contains(ours) && object.contains(address);
  });
}

bool is_in_use(const Slot& slot, std::span<const LoadedObject> loaded) {
  return std::ranges::any_of(loaded, [&](const LoadedObject& object) {
    return slot.witness != nullptr && object.contains(slot.witness) && slot.witness->st_value == slot.witness_value;
  });
}

// Finds a slot whose library is absent or has been unloaded. A library that has served a call is kept loaded, so such a
// slot has never served one and is safe to reuse.
Slot* free_slot(std::span<const LoadedObject> loaded) {
  auto* const found = std::ranges::find_if(slots, [&](const Slot& slot) { return !is_in_use(slot, loaded); });
  return found != slots.end() ? &*found : nullptr;
}

// Interposes gates on a library. Returns the cause of a failure, or null.
const char* put_gates(const LoadedObject& library, Spelling spelling, std::span<const LoadedObject> loaded,
                      std::span<const LoadedObject> bound) {
  Slot* const slot = free_slot(loaded);
  if (slot == nullptr) return "the program has loaded too many such libraries";
  const bool is_run = is_set(run_variable), every_level = is_run && wants_every_level();
  slot->library.assign(spelling, library.file(), !is_run);
  std::vector<LoadedObject::Redirection> redirections;
  std::vector<std::pair<void*, void*>> gates;  // Each pair is a routine of the library and its gate.
  for_each_gate(slot - slots.data(), [&](const Label& label, Site& site, void* gate) {
    site.assign(slot->library, nullptr);
    if (!wants_gate(label, spelling, every_level)) return;
    for (const std::string& name : label.names(spelling)) {
      const LoadedObject::Symbol* const symbol = library.function(name);
      if (symbol == nullptr || site.assigned() != nullptr) continue;
      site.assign(slot->library, library.address_of(*symbol));
      redirections.push_back({symbol, gate});
      gates.emplace_back(site.assigned(), gate);
    }
  });
  constexpr const char* unchangeable = "its table of symbols cannot be changed";
  if (!library.redirect(redirections)) return unchangeable;
  slot->witness = redirections.back().symbol;
  slot->witness_value = slot->witness->st_value;

  std::ranges::sort(gates);
  const auto gate_for = [&](void* routine) -> void* {
    const auto found = std::ranges::lower_bound(gates, routine, {}, &std::pair<void*, void*>::first);
    return found != gates.end() && found->first == routine ? found->second : nullptr;
  };
  const bool all_rebound = std::ranges::all_of(bound, [&](const LoadedObject& user) { return user.rebind(gate_for); });
  return all_rebound ? nullptr : unchangeable;
}

// Returns one of the routines that identify an object as a BLAS or LAPACK in this spelling, or null.
const LoadedObject::Symbol* marker_in(const LoadedObject& object, Spelling spelling) {
  for (const char* routine : {"dgemm_", "sgemm_", "dgetrf_"}) {
    if (const auto* const symbol = object.function(spelling.of(routine))) return symbol;
  }
  return nullptr;
}

// Returns whether the object is a standalone CBLAS, such as GSL's, that calls no Fortran BLAS and is not hidden by an
// earlier library.
bool is_cblas_alone(const LoadedObject& object) {
  const auto* const gemm = object.function("cblas_dgemm");
  if (gemm == nullptr || marker_in(object, plain_spelling) != nullptr || object.imports("dgemm_")) return false;
  const void* const first = first_symbol("cblas_dgemm");
  return first == nullptr || first == object.address_of(*gemm);
}

enum class Moment { loading, exit };

void look_at(const LoadedObject& object, std::span<const LoadedObject> loaded, std::span<const LoadedObject> bound,
             Moment moment) {
  const bool is_program = *object.file() == '\0';
  const char* const file = is_program ? "the BLAS inside the program" : object.file();
  for (const Spelling spelling : all_spellings) {
    const LoadedObject::Symbol* const marker = marker_in(object, spelling);
    if (marker == nullptr || only_forwards(object) || is_gate(object.address_of(*marker))) continue;
    const char* cause = "it is linked statically";
    if (moment == Moment::exit) {
      cause = "the loader did not announce it";
    } else if (!is_program) {
      cause = put_gates(object, spelling, loaded, bound);
    }
    if (cause != nullptr) return tell_passed_by(file, cause);
  }
  if (is_cblas_alone(object) && !only_forwards(object))
    tell_passed_by(file, "it has no Fortran routines; --preload puts Ballast's libblas.so.3 ahead of it");
}

void look_at_new_objects(Moment moment) noexcept {
  if (!is_set(run_variable) && (!was_attached || moment == Moment::exit)) return;
  const std::uint64_t loads = LoadedObject::loads(), new_loads = loads - loads_seen.exchange(loads);
  if (new_loads == 0) return;
  try {
    const std::vector<LoadedObject> loaded = LoadedObject::all();
    // Only objects that were loaded together with a new library can already be bound to it.
    const auto fresh = std::span(loaded).last(std::min<std::size_t>(new_loads, loaded.size()));
    for (const LoadedObject& object : fresh) look_at(object, loaded, fresh, moment);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the program goes on as it would alone.
  }
}

// The libraries may have been loaded long ago, so any object can be bound to them.
int gate_every_library() {
  const bool is_watched = is_set(run_variable) || was_attached;
  if (!is_watched) loads_seen = LoadedObject::loads();
  const std::vector<LoadedObject> loaded = LoadedObject::all();
  if (!is_watched) {
    for (const LoadedObject& object : loaded) look_at(object, loaded, loaded, Moment::loading);
  }
  was_attached = true;
  return static_cast<int>(std::ranges::count_if(slots, [&](const Slot& slot) { return is_in_use(slot, loaded); }));
}

// These catch what the hook below misses: a program built for gprof has its own __gmon_start__, and a library may lack
// the usual startup files.
[[gnu::constructor]] void look_at_start() { look_at_new_objects(Moment::loading); }
[[gnu::destructor]] void look_at_exit() { look_at_new_objects(Moment::exit); }

}  // namespace
}  // namespace ballast::preload

extern "C" {

// The startup code of every shared library calls this gprof hook, after relocation and before the library runs. Unlike
// a wrapper around dlopen, it changes no search path, and it also works for a library loaded with RTLD_DEEPBIND.
BALLAST_EXPORT void __gmon_start__() { ballast::preload::look_at_new_objects(ballast::preload::Moment::loading); }

int ballast_attach(const ballast_plugin* table, ballast_handle* handle, ballast::preload::FailureHandler on_failure) {
  using namespace ballast::preload;
  try {
    if (load_libballast() != nullptr || table != ballast_table()) return -1;
    const int libraries = gate_every_library();
    failure_handler = on_failure;
    attached_handle = handle;
    return libraries;
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

void ballast_detach() { ballast::preload::attached_handle = nullptr; }

void* ballast_behind_gate(void* address) {
  using namespace ballast::preload;
  void* routine = address;
  for (std::size_t slot = 0; slot < slot_count && routine == address; ++slot) {
    if (slots.at(slot).witness == nullptr) continue;
    for_each_gate(slot, [&](const Label& /*label*/, const Site& site, const void* gate) {
      if (gate == address && site.assigned() != nullptr) routine = site.assigned();
    });
  }
  return routine;
}

// Netlib's CBLAS test programs need these globals, and would not start on OpenBLAS without them.
[[gnu::weak]] BALLAST_EXPORT int CBLAS_CallFromC = 0;
[[gnu::weak]] BALLAST_EXPORT int RowMajorStrg = 0;
}
