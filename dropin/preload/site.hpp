// A site is the state behind one gate. It stands for one symbol of one library, such as OpenBLAS's dgemm_, and holds
// the plan that says where the calls to that symbol go.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

#include "dropin/preload/attachment.hpp"
#include "dropin/preload/own_library.hpp"
#include "runtime/lapack_services.hpp"

namespace ballast::preload {

enum class Convention { fortran, cblas };
enum class Level { vectors, matrices, lapack };  // These mean BLAS levels 1 and 2, BLAS level 3, and LAPACK.

struct Label {
  const char* routine;  // This is a name such as "dgemm", or "zdotc_sub" in CBLAS.
  Convention convention;
  Level level;

  // Returns the routine's two possible symbol names. They differ only for CBLAS with 64-bit integers, where OpenBLAS
  // and Netlib use different suffixes.
  [[nodiscard]] std::array<std::string, 2> names(Spelling spelling) const;
};

// Marks the thread as being inside a BLAS call. Nested BLAS calls are part of that call, and go straight to the
// library.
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
    // The program would have called this routine without Ballast. It is null if there is none.
    void* own;
    // This routine runs the calls that stay on the CPU. It is null if libballast runs them.
    void* on_cpu = nullptr;
    // This is true if the library's integers have 64 bits.
    bool is_wide = false;
    // A call in which no integer exceeds this limit goes straight to `own`, without being checked or counted.
    Index straight_extent{-1};
    ballast_handle* handle = nullptr;
    const DirectBlas* direct = nullptr;
    const LapackServices* lapack = nullptr;
    // A site keeps a list of plans: one for each handle that has been attached, and one for none.
    ballast_handle* attached = nullptr;
    const Plan* older = nullptr;

    // Both overloads read an integer of the library's width.
    [[nodiscard]] Index read(const void* integer) const {
      return is_wide ? *static_cast<const std::int64_t*>(integer) : *static_cast<const std::int32_t*>(integer);
    }
    [[nodiscard]] Index read(Index integer) const { return is_wide ? integer : static_cast<std::int32_t>(integer); }
    // Returns a routine of the system BLAS, such as "dgetrf", with integers of the same width. There may be none.
    [[nodiscard]] void* system_routine(const std::string& routine) const;
    // Calls the error handler of the label's convention. `position` counts the arguments as Fortran does.
    void complain(int position, bool has_layout = false) const;
    // Returns whether a call that ended with this status has its result. If not, the caller must run `own`. A failure
    // ends the process, unless a program has attached the gates and so can be told.
    [[nodiscard]] bool has_result(ballast_status status) const;
  };

  constexpr Site() = default;
  // Makes the site of a symbol that Ballast exports.
  constexpr explicit Site(OwnLibrary& library) : library_(&library) {}
  // Binds the site to a routine of a loaded library. That is allowed only before the site has served a call.
  void assign(OwnLibrary& library, void* own) { library_ = &library, own_ = own; }
  [[nodiscard]] void* assigned() const { return own_; }

  const Plan& plan(const Label& label) {
    const Plan* const made = plan_.load(std::memory_order_acquire);
    const bool is_current = made != nullptr && made->attached == attached_handle.load(std::memory_order_relaxed);
    return is_current && !InsideBlas::now() ? *made : rare_plan(label);
  }

 private:
  const Plan& rare_plan(const Label& label);
  [[nodiscard]] Plan straight_plan(const Label& label) const;
  [[nodiscard]] Plan make_plan(const Label& label, ballast_handle* attached) const;

  OwnLibrary* library_ = nullptr;
  void* own_ = nullptr;
  std::atomic<const Plan*> plan_{nullptr};
  std::atomic<const Plan*> inner_plan_{nullptr};
};

// Returns whether the program defines cblas_xerbla. Netlib's CBLAS test programs do, and they expect bad arguments to
// be reported exactly as Netlib's library reports them.
bool program_has_cblas_handler();

}  // namespace ballast::preload
