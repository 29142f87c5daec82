#include "core/types.hpp"
#include "tools/bench/peers/arguments.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {
namespace {

struct FortranCall {
  using Addresses = std::tuple<const void*>;
  static Addresses spell(const blas::Flag& flag) { return &flag.letter; }
  static Addresses spell(const blas::Size& size) { return &size.value; }
  static Addresses spell(const blas::Factor& factor) { return factor.address(); }
  static Addresses spell(const blas::Packed& matrix) { return matrix.data; }
  static std::tuple<const void*, const void*> spell(const blas::Strided& operand) {
    return {operand.data, &operand.stride};
  }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> routine(Arguments... arguments) const {
    return [=, entry = function] {
      constexpr std::size_t one = 1;  // Fortran passes a hidden length for each of up to four character flags.
      blas::call_flat<void>(entry, spell(arguments)..., std::tuple(one, one, one, one));
    };
  }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> reduction(Arguments... arguments) const {
    const auto returning = [&]<class Result>(Result) -> std::function<void()> {
      return [=, entry = function, target = static_cast<Result*>(result.data)] {
        *target = blas::call_flat<Result>(entry, spell(arguments)...);
      };
    };
    return result.type == Type::int64 ? returning(int{}) : visit_type(result.type, returning);
  }

  void* function;
  View result;
};

class FortranBlas final : public Contender {
 public:
  FortranBlas(const std::vector<std::string>& files, HostSpace& space) : library_(files), space_(space) {}

  Space& space() override { return space_; }
  [[nodiscard]] int first_index() const override { return 1; }

  std::function<void()> bind(const Problem& problem) override {
    problem.require_plain_blas();
    if (problem.result_to_host) throw Error(Status::unsupported, "it has no operands on a device");
    const FortranCall peer{library_.function<void>(problem.name() + "_"),
                           problem.call(Memory::host, space_.buffers()).c};
    return blas::Speller(problem, space_.buffers(), peer).bind();
  }

 private:
  SharedLibrary library_;
  HostSpace& space_;
};

}  // namespace

std::unique_ptr<Contender> make_fortran_blas(const std::vector<std::string>& files, HostSpace& space) {
  return std::make_unique<FortranBlas>(files, space);
}

}  // namespace ballast::tools
