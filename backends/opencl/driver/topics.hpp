#pragma once

#include <atomic>
#include <memory>
#include <string>

namespace ballast::opencl {

// Remembers what has been reported. It has no lock, because a forked child must be able to report its own fallback.
class Topics {
 public:
  Topics() = default;
  Topics(const Topics&) = delete;
  Topics& operator=(const Topics&) = delete;
  ~Topics() {
    for (std::unique_ptr<const Topic> topic(newest_); topic;) topic.reset(topic->older);
  }

  // Returns false if the text was there already.
  bool add(const std::string& text) {
    for (const Topic* newest = newest_;;) {
      for (const Topic* topic = newest; topic != nullptr; topic = topic->older) {
        if (topic->text == text) return false;
      }
      const auto* const added = new Topic{text, newest};
      if (newest_.compare_exchange_strong(newest, added)) return true;
      delete added;
    }
  }

 private:
  struct Topic {
    std::string text;
    const Topic* older;
  };

  std::atomic<const Topic*> newest_{nullptr};
};

}  // namespace ballast::opencl
