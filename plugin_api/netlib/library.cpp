#include "netlib/library.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "host/direct_blas.hpp"

namespace ballast::netlib {
namespace {

const DirectBlas* direct_blas(ballast_handle* handle) {
  return static_cast<const DirectBlas*>(ballast_table()->extension(handle, direct_blas_extension));
}

}  // namespace

bool prefers_device(ballast_handle* handle, const Call& call) noexcept {
  const DirectBlas* direct = direct_blas(handle);
  return direct != nullptr && direct->prefers_device(handle, call);
}

Shortcut find_shortcut(ballast_handle* handle, const char* routine, const char* suffix) noexcept {
  const DirectBlas* direct = direct_blas(handle);
  if (direct == nullptr) return {};
  std::array<char, 16> symbol{};
  std::snprintf(symbol.data(), symbol.size(), "%s%s", routine, suffix);
  return {direct->find(handle, symbol.data()), direct->flop_limit, direct->element_limit, direct->calls};
}

void Library::run(const Call& call) const noexcept {
  if (handle != nullptr && ballast_table()->run(handle, AbiCall(call).get()) == BALLAST_DONE) return;
  std::fprintf(stderr, "ballast: error: %s: %s\n", routine, ballast_last_error());
  ballast_write_reports();
  std::abort();
}

}  // namespace ballast::netlib
