// A CPU BLAS that has LAPACK's routines too, as OpenBLAS and MKL do, runs them faster than any recursion over its
// level 3. So a call goes there unless a device would take its largest product.
#pragma once

#include <algorithm>
#include <cstddef>

#include "netlib/library.hpp"
#include "preload/level3.hpp"
#include "preload/team.hpp"

namespace ballast::preload {

template <class Interface, class T>
class CpuLapack {
 public:
  // Makes the call if the library has the routine, and says whether it did.
  template <netlib::Name name, class... Arguments>
  static bool call(Arguments*... arguments) {
    static const netlib::Shortcut routine = netlib::find_shortcut<Interface>(named_for<T>(name).letters.data());
    if (routine.function == nullptr) return false;
    routine.calls->add();
    // The hidden length of a letter comes last.
    reinterpret_cast<void (*)(Arguments * ..., std::size_t)>(routine.function)(arguments..., 1);
    return true;
  }

  static bool suits_factorisation(Matrix<T> a) {
    const Index order = std::min(a.rows, a.cols), half = order / 2;
    // The recursion's many small calls cost more than its few large ones gain, up to an order that grows with the
    // cores.
    const bool too_small = order < 2048 || order < std::min<Index>(512 * allowed_threads(), 12288);
    return too_small || !device_takes(a.data, a.rows - half, a.cols - half, half);
  }

  static bool suits_solve(Matrix<T> b) { return !device_takes(b.data, b.rows, b.cols, b.rows / 2); }

 private:
  // Stands in for a backend, and runs nothing.
  struct Question {
    [[nodiscard]] static bool run(const Call& call) { return netlib::prefers_device(Interface::handle(), call); }
    static bool skip(Type /*type*/) { return false; }
    static bool reject(const char* /*routine*/, const detail::BadArgument& /*bad*/) { return false; }
  };

  static bool device_takes(T* unread, Index m, Index n, Index k) {
    static const double flop_limit = netlib::find_shortcut<Interface>("dgemm").flop_limit;
    const double most_flops = 8 * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k);
    return most_flops >= flop_limit && gemm(Question{}, Layout::column_major, Op::none, Op::none, m, n, k, T(-1),
                                            unread, m, unread, k, T(1), unread, m);
  }
};

}  // namespace ballast::preload
