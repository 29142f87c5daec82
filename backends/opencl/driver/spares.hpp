#pragma once

#include <list>
#include <mutex>
#include <utility>

namespace ballast::opencl {

// Pools objects that one thread uses at a time and that are worth reusing, such as command queues. A thread that finds
// none free creates another, so no thread waits for one.
template <class T>
class Spares {
 public:
  class Lease {
   public:
    Lease(Lease&&) noexcept = default;
    Lease& operator=(Lease&&) = delete;
    ~Lease() {
      if (!held_.empty()) owner_->give_back(held_);
    }

    T& operator*() { return held_.front(); }
    T* operator->() { return &held_.front(); }

   private:
    friend class Spares;
    explicit Lease(Spares& owner) : owner_(&owner) {}

    Spares* owner_;
    std::list<T> held_;  // This holds one node, which moves between lists without an allocation.
  };

  // Leases the object that was returned last, or else a new one constructed from `arguments`.
  template <class... Arguments>
  Lease take(Arguments&&... arguments) {
    Lease lease(*this);
    {
      const std::lock_guard lock(mutex_);
      if (!free_.empty()) lease.held_.splice(lease.held_.begin(), free_, free_.begin());
    }
    if (lease.held_.empty()) lease.held_.emplace_back(std::forward<Arguments>(arguments)...);
    return lease;
  }

  void release_idle() {
    std::list<T> idle;  // These are destroyed after the lock is released.
    const std::lock_guard lock(mutex_);
    idle.swap(free_);
  }

 private:
  void give_back(std::list<T>& held) {
    const std::lock_guard lock(mutex_);
    free_.splice(free_.begin(), held);
  }

  std::mutex mutex_;
  std::list<T> free_;
};

}  // namespace ballast::opencl
