// Holds the measured costs for one handle: those in the file, and those that this process has added.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <list>

#include "core/log.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::host {

class CostStore {
 public:
  // `file` may be empty. A bad one gets a warning with the cause, and is never written to.
  CostStore(std::filesystem::path file, const Log& log);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  // The result never changes, and lasts as long as the store.
  [[nodiscard]] const costs::Costs& costs() const { return *current_; }

  // Calls `find_out` with all costs known so far, including those from other handles and processes, and stores its
  // result. Returns false at once if any other thread of the process is in this function, because a call must not wait
  // for another call's measurement.
  bool learn(const std::function<costs::Costs(const costs::Costs& known)>& find_out);

 private:
  void save(const costs::Costs& news) const;

  std::filesystem::path file_;
  Log log_;
  std::list<costs::Costs> versions_;
  std::atomic<const costs::Costs*> current_;
};

}  // namespace ballast::host
