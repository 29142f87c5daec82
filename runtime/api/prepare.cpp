// This file implements ballast_prepare, which turns the names of routines into the calls that a backend prepares for.
#include <algorithm>
#include <sstream>
#include <vector>

#include "core/device_table.hpp"
#include "core/error.hpp"
#include "core/view_facts.hpp"
#include "runtime/api/samples.hpp"

namespace ballast::api {
namespace {

enum class Spacing { single, strided, listed };

struct NamedRoutine {
  SampledRoutine single;
  std::vector<Spacing> spacings;
};

std::vector<NamedRoutine> routines_named(const char* names) {
  if (names == nullptr) throw Error(Status::invalid, "prepare: names is null");
  std::string text = names;
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  std::vector<NamedRoutine> routines;
  for (std::string word; words >> word;) {
    const std::string stem = word.substr(0, word.find("_batch")), ending = word.substr(stem.size());
    const auto found = std::ranges::find(sampled_routines(), stem, &SampledRoutine::name);
    if (found == sampled_routines().end()) {
      throw Error(Status::invalid,
                  "prepare: \"{}\" is not a BLAS routine with its precision, such as \"sgemm\"; to prepare a LAPACK "
                  "routine, call it once",
                  word);
    }
    // A batch of one item runs as a single call, and a list of evenly spaced offsets as a stride.
    routines.push_back({*found, {Spacing::single}});
    if (!ending.empty()) routines.back().spacings.push_back(Spacing::strided);
    if (ending == "_batch") routines.back().spacings.push_back(Spacing::listed);
  }
  return routines;
}

void space_out(Call& call, Spacing spacing) {
  static constexpr std::array<Index, 3> uneven_places{0, 1, 3};
  if (spacing == Spacing::single) return;
  call.batch_count = std::ssize(uneven_places);
  for (View* view : {&call.a, &call.b, &call.c}) {
    if (view->type == Type::none) continue;
    view->batch_stride = footprint(*view).size();
    if (spacing == Spacing::listed) view->batch_places = uneven_places.data();
  }
}

void prepare(const SampledRoutine& routine, Spacing spacing, ballast_handle* handle, const ballast_queue* queue) {
  Sampler sampler;
  do {
    Call call;
    if (routine.call({handle, nullptr, &call}, sampler) != BALLAST_DONE) continue;
    call.queue = queue;
    space_out(call, spacing);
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
    for (const auto& [routine, spacings] : routines_named(names)) {
      for (const Spacing spacing : spacings) prepare(routine, spacing, handle, queue);
    }
  });
}
