// One name of one library, such as dgemm_ of OpenBLAS, and what becomes of the calls to it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

#include "dropin/preload/own_library.hpp"
#include "runtime/direct_blas.hpp"

namespace ballast::preload {

enum class Convention { fortran, cblas };
enum class Level { vectors, matrices, lapack };  // levels 1 and 2, level 3, and above

struct Label {
  const char* routine;  // "dgemm", or "zdotc_sub" in CBLAS
  Convention convention;
  Level level;

  // CBLAS has two customs for 64-bit integers, OpenBLAS's and Netlib's. Otherwise the two names are the same.
  [[nodiscard]] std::array<std::string, 2> names(Spelling spelling) const;
};

// While a thread has one, the BLAS calls that it makes belong to the one that is being served, and go straight on.
class InsideBlas {
 public:
  InsideBlas() : was_inside_(std::exchange(is_inside_, true)) {}
  InsideBlas(const InsideBlas&) = delete;
  InsideBlas& operator=(const InsideBlas&) = delete;
  ~InsideBlas() { is_inside_ = was_inside_; }

  static bool now() { return is_inside_; }

 private:
  static inline constinit thread_local bool is_inside_ = false;
  bool was_inside_;
};

class Site {
 public:
  struct Plan {
    Label label;
    OwnLibrary* library;
    void* own;                  // the routine that the program would have called; null if there is none
    void* on_cpu = nullptr;     // takes the calls that stay on the CPU; null if libballast does
    bool is_wide = false;       // integers have 64 bits
    Index straight_extent{-1};  // a call with no larger integer goes to `own` without a look
    ballast_handle* handle = nullptr;
    const DirectBlas* direct = nullptr;

    // Both go by the library's width.
    [[nodiscard]] Index read(const void* integer) const {
      return is_wide ? *static_cast<const std::int64_t*>(integer) : *static_cast<const std::int32_t*>(integer);
    }
    [[nodiscard]] Index read(Index integer) const { return is_wide ? integer : static_cast<std::int32_t>(integer); }
    // Calls the error handler of the label's convention. The position is Fortran's.
    void complain(int position, bool has_layout = false) const;
  };

  constexpr Site() = default;
  // For a name that Ballast exports.
  constexpr explicit Site(OwnLibrary& library) : library_(&library) {}
  // For a name of a loaded library. Only a site that has had no call can be assigned.
  void assign(OwnLibrary& library, void* own) { library_ = &library, own_ = own; }
  [[nodiscard]] void* assigned() const { return own_; }

  const Plan& plan(const Label& label) {
    const Plan* const made = plan_.load(std::memory_order_acquire);
    return made != nullptr && !InsideBlas::now() ? *made : rare_plan(label);
  }

 private:
  const Plan& rare_plan(const Label& label);
  [[nodiscard]] Plan straight_plan(const Label& label) const;
  [[nodiscard]] Plan make_plan(const Label& label) const;

  OwnLibrary* library_ = nullptr;
  void* own_ = nullptr;
  std::atomic<const Plan*> plan_{nullptr};
  std::atomic<const Plan*> inner_plan_{nullptr};
};

// Netlib's CBLAS testers have a handler of their own, and expect to hear of bad arguments as Netlib's library tells
// them.
bool program_has_cblas_handler();

}  // namespace ballast::preload
