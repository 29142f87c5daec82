#include <cctype>

#include "core/types.hpp"
#include "tools/bench/peers/arguments.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/trial/opencl_space.hpp"

namespace ballast::tools {
namespace {

// CLBlast takes scalars by value, and an offset after each buffer.
template <class T>
struct ClblastCall {
  using Pair = std::conditional_t<std::is_same_v<Real<T>, float>, cl_float2, cl_double2>;

  static auto spell(const blas::Flag& flag) { return std::tuple(flag.cblas); }
  static auto spell(const blas::Size& size) { return std::tuple<std::size_t>(size.value); }
  static auto spell(const blas::RealFactor& factor) { return std::tuple(scalar_as<Real<T>>(factor.wide)); }
  static auto spell(const blas::Factor& factor) {
    const T value = scalar_as<T>(factor.wide);
    if constexpr (is_complex(type_of<T>)) {
      return std::tuple(Pair{{value.real(), value.imag()}});
    } else {
      return std::tuple(value);
    }
  }
  static auto spell(const blas::Packed& matrix) { return std::tuple<void*, std::size_t>(matrix.data, 0); }
  static auto spell(const blas::Strided& operand) {
    return std::tuple<void*, std::size_t, std::size_t>(operand.data, 0, operand.stride);
  }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> routine(Arguments... arguments) const {
    constexpr blas::Flag column_major{.cblas = 102};
    return takes_layout ? bound(column_major, arguments...) : bound(arguments...);
  }

  template <class... Vectors>
  [[nodiscard]] std::function<void()> reduction(blas::Size size, Vectors... vectors) const {
    return bound(size, blas::Packed{result}, vectors...);
  }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> bound(Arguments... arguments) const {
    return [=, entry = function, commands = queue]() mutable {
      constexpr int not_implemented = -1024;
      const int status = blas::call_flat<int>(entry, spell(arguments)...,
                                              std::tuple<cl_command_queue*, cl_event*>(&commands, nullptr));
      if (status != 0)
        throw Error(status == not_implemented ? Status::unsupported : Status::failed, "status {}", status);
    };
  }

  void* function;
  cl_command_queue queue;
  void* result;
  bool takes_layout;
};

class Clblast final : public Contender {
 public:
  explicit Clblast(OpenclSpace& space) : space_(space) {}

  Space& space() override { return space_; }

  std::function<void()> bind(const Problem& problem) override {
    problem.require_plain_blas();
    if (problem.result_to_host) throw Error(Status::unsupported, "it gives no result in host memory");
    std::string name = problem.name();
    char& precision = name[name.starts_with('i') ? 1 : 0];
    precision = static_cast<char>(std::toupper(precision));
    return visit_type(problem.type, [&]<class T>(T) {
      const ClblastCall<T> peer{library_.function<void>("CLBlast" + name), space_.queue(), space_.buffers()[2],
                                problem.routine->form < Form::axpy};
      return blas::Speller(problem, space_.buffers(), peer).bind();
    });
  }

 private:
  SharedLibrary library_{KnownLibrary::clblast};
  OpenclSpace& space_;
};

}  // namespace

std::unique_ptr<Contender> make_clblast(OpenclSpace& space) { return std::make_unique<Clblast>(space); }

}  // namespace ballast::tools
