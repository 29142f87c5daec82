// Makes any kernel give wrong values without rebuilding it. The layer finds what a launch wrote, and corrupts that.
#include <algorithm>
#include <bit>
#include <cmath>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

template <class Real, class Bits>
class Damager {
 public:
  Damager(cl_command_queue queue, std::span<const cl_mem> buffers) : queue_(queue), buffers_(buffers) {}

  cl_int run(Effect effect, const std::function<cl_int()>& launch) const {
    Contents before = read();
    if (const cl_int code = launch()) return code;
    Contents result = read(), after = result;
    if (before == after) {
      // A reused buffer may already hold this result. Launching again on different data shows which elements are
      // written.
      for (std::size_t index = 0; index < before.size(); ++index)
        std::ranges::fill(before[index], std::bit_cast<Bits>(static_cast<Real>(index + 3) / 7));
      write(before);
      launch();
      after = read();
    }
    for (std::size_t index = 0; index < result.size(); ++index)
      spoil(effect, before[index], after[index], result[index]);
    write(result);
    return CL_SUCCESS;
  }

 private:
  using Words = std::vector<Bits>;
  using Contents = std::vector<Words>;

  static Bits wrong(Bits word) {
    const auto value = std::bit_cast<Real>(word);
    return std::bit_cast<Bits>(std::isfinite(value) ? value + 1 + std::abs(value) / 2 : Real{1});
  }

  static void spoil(Effect effect, const Words& before, const Words& after, Words& result) {
    constexpr Bits low_half = (Bits{1} << (sizeof(Bits) == 8 ? 29 : 13)) - 1;
    std::size_t end = 0;
    for (std::size_t at = 0; at < result.size(); ++at) {
      if (before[at] == after[at]) continue;
      end = at + 1;
      if (effect == Effect::wrong_values) result[at] = wrong(result[at]);
      if (effect == Effect::lose_precision) result[at] &= ~low_half;
    }
    if (end == 0) return;
    if (effect == Effect::wrong_last_value) result[end - 1] = wrong(result[end - 1]);
    if (effect == Effect::write_past_output && end < result.size()) result[end] = wrong(result[end]);
  }

  [[nodiscard]] Contents read() const {
    DRIVER(clFinish)(queue_);
    Contents contents;
    for (cl_mem buffer : buffers_) {
      Words& words = contents.emplace_back(object_at(buffer).bytes / sizeof(Bits));
      DRIVER(clEnqueueReadBuffer)
      (queue_, buffer, CL_TRUE, 0, words.size() * sizeof(Bits), words.data(), 0, nullptr, nullptr);
    }
    return contents;
  }

  void write(const Contents& contents) const {
    for (std::size_t index = 0; index < contents.size(); ++index) {
      const auto bytes = std::as_bytes(std::span(contents[index]));
      DRIVER(clEnqueueWriteBuffer)
      (queue_, buffers_[index], CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
    }
    DRIVER(clFinish)(queue_);
  }

  cl_command_queue queue_;
  std::span<const cl_mem> buffers_;
};

}  // namespace

cl_int launch_and_damage(Effect effect, const Record& kernel, cl_command_queue queue, std::span<const cl_mem> buffers,
                         const std::function<cl_int()>& launch) {
  return kernel.defines("REAL_BITS=64") ? Damager<double, std::uint64_t>(queue, buffers).run(effect, launch)
                                        : Damager<float, std::uint32_t>(queue, buffers).run(effect, launch);
}

}  // namespace ballast::test::fault
