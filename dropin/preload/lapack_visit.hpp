#pragma once

#include <array>

#include "ballast/ballast.hpp"
#include "dropin/preload/site.hpp"

namespace ballast::preload {

// These opaque types stand for an integer of the library's width. Read one with Site::Plan::read. The three differ in
// what a gate makes of them: a dimension or a result, the length of a workspace, and a number that may be left unset.
struct Integer;
struct WorkLength;
struct Unsized;

// Handles one call to a LAPACK gate. It takes the place of a Handle, so the routine of ballast.hpp describes the call
// to it; then `settle` decides who runs it.
class LapackVisit {
 public:
  // Calls a Fortran routine with the program's arguments. A query has -1 for the length of each workspace.
  struct Forward {
    void* arguments;
    void (*call)(void* arguments, void* routine, bool as_query);
  };

  LapackVisit(const Site::Plan& plan, Forward forward, Integer* info) : plan_(plan), forward_(forward), info_(info) {}

  [[nodiscard]] const Site::Plan& plan() const { return plan_; }
  Index operator[](const void* integer) const { return plan_.read(integer); }
  // The visit converts these outputs to the library's width.
  static Array<Index> pivots(Integer* given) { return reinterpret_cast<Index*>(given); }
  Index* info() { return &wide_info_; }
  Index* count(Integer* given) { return count_ = given, &wide_count_; }

  void require(int position, bool holds) const;
  template <class T>
  void needs(int position, T* workspace, const WorkLength* length, Index least) {
    needs(position, {workspace, type_of<T>, plan_.read(length), std::max<Index>(least, 1)});
  }
  // Declares a workspace whose length is not an argument, although a query returns it.
  template <class T>
  void needs_unmeasured(T* workspace) {
    needs(0, {workspace, type_of<T>, 1, 1});
  }
  // Keeps the call with the program's own routine, as a backend has no workspace.
  void leaves_result_in_workspace() { needs_own_routine_ = plan_.own != nullptr; }
  void sets_support(Integer* isuppz) { support_ = isuppz; }

  void run_lapack(const LapackCall& call) const { call_ = call; }
  void reject(const char* /*routine*/, const detail::BadArgument& bad) const { require(bad.parameter.position, false); }

  // Answers a bad argument, a workspace query or an empty call, or has a backend run the call. Returns false if no
  // backend takes it.
  bool settle();
  // Runs a call that `settle` has left.
  void stay_on_cpu();
  [[nodiscard]] const LapackCall& call() const { return call_; }
  [[nodiscard]] const host::Route& route() const { return route_; }

 private:
  struct Workspace {
    void* first = nullptr;
    Type type = Type::none;  // This is `none` for integers.
    Index length = 0;
    Index least = 0;
  };

  void needs(int position, const Workspace& workspace);
  [[nodiscard]] void* cpu_routine() const;
  void report_least_workspace() const;
  void run_on_backend();
  void hand_over_integers(std::span<const Index> pivots) const;

  const Site::Plan& plan_;
  Forward forward_;
  Integer* info_;
  Integer* count_ = nullptr;
  Integer* support_ = nullptr;
  Index wide_info_ = 0;
  Index wide_count_ = 0;
  std::array<Workspace, 3> workspaces_{};
  std::size_t workspace_count_ = 0;
  int short_workspace_ = 0;
  bool needs_own_routine_ = false;
  host::Route route_{};
  // The routines of ballast.hpp take their handle as const.
  mutable int bad_position_ = 0;
  mutable LapackCall call_;
};

// OpenBLAS's Cholesky does not report a NaN on the diagonal. This corrects `info` after such a routine.
void report_nan_in_factor(const Site::Plan& plan, const View& factor, Integer* info);

}  // namespace ballast::preload
