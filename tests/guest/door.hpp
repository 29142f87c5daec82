// What the host programs share: the three ways into Ballast, and a main that runs one scenario through one of them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ballast/ballast.h"

namespace ballast::test {

// Ends the program with a message unless `holds`. It may be called while the program is ending.
void demand(bool holds, const std::string& what);

// Ballast as loaded by dlopen, through the door that the command line names: "plugin", "libballast" or "libblas".
class Door {
 public:
  Door();
  Door(const Door&) = delete;
  Door& operator=(const Door&) = delete;
  ~Door();

  // c = a b + c, for square matrices.
  void gemm(int order, const double* a, const double* b, double* c) const;
  // The same on small integers, with the answer checked.
  void multiply(int order = 24) const;
  // Through the door "plugin" only.
  [[nodiscard]] ballast_status run(const ballast_call& call) const { return table_->run(backend_, &call); }

 private:
  void* library_;
  const ballast_plugin* table_ = nullptr;
  ballast_backend* backend_ = nullptr;
};

ballast_view square_view(int order, const void* data, uint32_t memory = BALLAST_MEMORY_HOST);
long entries_in(const std::string& folder);

// Usage: PROGRAM DOOR SCENARIO
int run_scenario(const std::vector<std::string>& arguments, const std::map<std::string, void (*)()>& scenarios);

}  // namespace ballast::test
