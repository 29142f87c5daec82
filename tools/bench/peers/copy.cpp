#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/integers.hpp"
#include "tools/bench/peers/peers.hpp"

namespace ballast::tools {
namespace {

class PlainCopy final : public Contender {
 public:
  explicit PlainCopy(Space& space) : space_(space) {}

  Space& space() override { return space_; }
  [[nodiscard]] bool computes() const override { return false; }

  // Copies one half of b's buffer to the other. That buffer is free, because no routine compared with a copy has a b.
  std::function<void()> bind(const Problem& problem) override {
    const Call call = problem.call(Memory::host, {});
    if (!is_elementwise(call.operation) || call.b.type != Type::none || reads_output(call)) {
      throw Error(Status::unsupported, "{} moves more data than a copy", problem.name());
    }
    const Index bytes = stored_elements(call.c) * call.batch_count * bytes_of(call.c.type);
    const Index target = round_up(bytes, 4096);  // Drivers copy more slowly to an unaligned offset.
    space_.reserve(1, target + bytes);
    return [this, target, bytes] { space_.repeat(space_.buffers()[1], target, bytes); };
  }

 private:
  Space& space_;
};

}  // namespace

std::unique_ptr<Contender> make_plain_copy(Space& space) { return std::make_unique<PlainCopy>(space); }

}  // namespace ballast::tools
