// This file implements ballast_prepare, which turns the names of routines into the calls that a backend prepares for.
#include <algorithm>
#include <sstream>
#include <vector>

#include "core/device_table.hpp"
#include "core/error.hpp"
#include "runtime/api/samples.hpp"

namespace ballast::api {
namespace {

std::vector<SampledRoutine> routines_named(const char* names) {
  if (names == nullptr) throw Error(Status::invalid, "prepare: names is null");
  std::string text = names;
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  std::vector<SampledRoutine> routines;
  for (std::string word; words >> word;) {
    // A batch takes the kernels of a single call.
    const std::string stem = word.substr(0, word.find("_batch"));
    const auto found = std::ranges::find(sampled_routines(), stem, &SampledRoutine::name);
    if (found == sampled_routines().end()) {
      throw Error(Status::invalid,
                  "prepare: \"{}\" is not a BLAS routine with its precision, such as \"sgemm\"; to prepare a LAPACK "
                  "routine, call it once",
                  word);
    }
    routines.push_back(*found);
  }
  return routines;
}

void prepare(const SampledRoutine& routine, ballast_handle* handle, const ballast_queue* queue) {
  Sampler sampler;
  do {
    Call call;
    if (routine.call({handle, nullptr, &call}, sampler) != BALLAST_DONE) continue;
    call.queue = queue;
    const auto status = static_cast<Status>(device_table.prepare(handle, AbiCall(call).get()));
    if (status != Status::done) throw Error(status, "prepare: {}: {}", routine.name, last_error());
  } while (sampler.advance());
}

}  // namespace
}  // namespace ballast::api

ballast_status ballast_prepare(ballast_handle* handle, const ballast_queue* queue, const char* names) {
  using namespace ballast::api;
  handle = or_default(handle);
  if (handle == nullptr) return BALLAST_FAILED;
  return ballast::guarded([&] {
    for (const SampledRoutine& routine : routines_named(names)) prepare(routine, handle, queue);
  });
}
