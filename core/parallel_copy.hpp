#pragma once

#include "core/thread_pool.hpp"

namespace ballast {

// Works like copy_stored, but on several threads, since one alone reaches only a fifth of the memory bandwidth.
void copy_in_parallel(const View& from, const View& to, ThreadPool& threads) noexcept;

}  // namespace ballast
