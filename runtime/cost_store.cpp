#include "runtime/cost_store.hpp"

#include <map>
#include <memory>

#include "core/error.hpp"
#include "core/os/file.hpp"
#include "core/settings.hpp"
#include "tuning_db/costs/costs_file.hpp"

namespace ballast::host {
namespace {

// This is a flag and not a mutex, because a child that is forked while it is set must go on without measuring.
std::atomic<bool> someone_is_learning{false};

// Returns the costs that could not be saved, by file, so that the program's other handles do not measure again. Only
// the thread that has set `someone_is_learning` may use them.
std::map<std::filesystem::path, costs::Costs>& unsaved_costs() {
  static auto* const unsaved = new std::map<std::filesystem::path, costs::Costs>;
  return *unsaved;
}

}  // namespace

CostStore::CostStore(std::filesystem::path file, const Log& log)
    : file_(std::move(file)), log_(log), versions_(1), current_(&versions_.front()) {
  try {
    versions_.front() = costs::read_costs(file_);
  } catch (const std::exception& error) {
    log_.warn("cannot use {}: {}; no costs are kept until it is removed or `ballast calibrate` runs again",
              file_.string(), error.what());
  }
}

bool CostStore::learn(const std::function<costs::Costs(const costs::Costs&)>& find_out) {
  if (someone_is_learning.exchange(true)) return false;
  const auto clear = [](std::atomic<bool>* flag) { *flag = false; };
  const std::unique_ptr<std::atomic<bool>, decltype(clear)> turn(&someone_is_learning);

  costs::Costs known = costs();
  guarded([&] { known.add(costs::read_costs(file_)); });
  known.add(unsaved_costs()[file_]);
  const costs::Costs news = find_out(known);
  known.add(news);
  current_ = &versions_.emplace_back(std::move(known));
  save(news);
  return true;
}

// Reads the file again, to keep what others stored during the measurement. If a race still loses an entry, the only
// harm is that a later process measures again.
void CostStore::save(const costs::Costs& news) const {
  try {
    if (integer_double_setting() == IntegerDouble::on)
      throw Error(Status::failed, "they were measured with BALLAST_INTEGER_DOUBLE=on");
    const costs::Costs stored = costs::read_costs(file_);
    costs::Costs both = stored;
    both.add(news);
    if (both == stored) return;
    if (std::filesystem::exists(file_) && !is_allowed(Use::write, file_))
      throw Error(Status::failed, "{} is read-only", file_.string());
    costs::write_costs(file_, both);
  } catch (const std::exception& error) {
    unsaved_costs()[file_].add(news);
    log_.info("the costs are kept for this process only: {}", error.what());
  }
}

}  // namespace ballast::host
