#include <cctype>

#include <map>

#include "core/call_facts.hpp"
#include "core/types.hpp"
#include "tools/bench/peers/arguments.hpp"
#include "tools/bench/peers/cuda_space.hpp"
#include "tools/bench/peers/peers.hpp"

namespace ballast::tools {
namespace {

struct CublasCall {
  static auto spell(const blas::Flag& flag) { return std::tuple(flag.cublas); }
  static auto spell(const blas::Size& size) { return std::tuple(size.value); }
  static auto spell(const blas::Factor& factor) { return std::tuple(factor.address()); }
  static auto spell(const blas::Packed& matrix) { return std::tuple(matrix.data); }
  static auto spell(const blas::Strided& operand) { return std::tuple(operand.data, operand.stride); }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> routine(Arguments... arguments) const {
    // cuBLAS's trmm has a separate output. Passing the input there makes it work in place, as in BLAS.
    return is_trmm ? bound(arguments..., output) : bound(arguments...);
  }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> reduction(Arguments... arguments) const {
    return bound(arguments..., blas::Packed{output.data});
  }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> bound(Arguments... arguments) const {
    return [=, entry = function, first = std::tuple(handle)] {
      const int status = blas::call_flat<int>(entry, first, spell(arguments)...);
      if (status != 0) throw Error(Status::failed, "status {}", status);
    };
  }

  void* function;
  void* handle;
  blas::Strided output;
  bool is_trmm;
};

class Cublas final : public Contender {
 public:
  explicit Cublas(const OpenclSpace& twin) : space_(twin.uuid()), lists_(twin.uuid()) {
    // This mode does not use TF32, and adds the slices of a half product in float, as Ballast does.
    constexpr int exact_math = 16;
    call_cuda(library_, "cublasCreate_v2", &handle_);
    call_cuda(library_, "cublasSetMathMode", handle_, exact_math);
  }

  Space& space() override { return space_; }
  [[nodiscard]] int first_index() const override { return 1; }

  std::function<void()> bind(const Problem& problem) override {
    if (problem.routine->form == Form::gemm && (problem.batch_count > 1 || is_half(problem.type)))
      return bind_gemm_ex(problem);
    problem.require_plain_blas();
    std::string name = problem.name();
    name.front() = static_cast<char>(std::toupper(name.front()));
    const int results_on_device = problem.routine->form == Form::dot && !problem.result_to_host ? 1 : 0;
    call_cuda(library_, "cublasSetPointerMode_v2", handle_, results_on_device);
    const CublasCall peer{library_.function<void>("cublas" + name + "_v2"),
                          handle_,
                          {problem.result_to_host ? host_result() : space_.buffers()[2],
                           static_cast<int>(problem.m + (problem.n > 1 ? problem.padding : 0))},
                          problem.routine->name == "trmm"};
    return blas::Speller(problem, space_.buffers(), peer).bind();
  }

 private:
  // Binds cublasGemmEx or one of its batched forms, which accumulate in the type of the scalars.
  std::function<void()> bind_gemm_ex(const Problem& problem) {
    // The numbers are values of cudaDataType and cublasComputeType_t.
    const std::map<Type, int> data_types{{Type::float32, 0},   {Type::float64, 1},    {Type::float16, 2},
                                         {Type::complex64, 4}, {Type::complex128, 5}, {Type::bfloat16, 14}};
    const int type = data_types.at(problem.type), sums = needs_float64(problem.type) ? 70 : 68, any_algorithm = -1;
    call_cuda(library_, "cublasSetPointerMode_v2", handle_, 0);
    const Call call = problem.call(Memory::host, space_.buffers());
    const bool batched = call.batch_count > 1, listed = problem.offsets != nullptr;
    void* const entry = library_.function<void>(!batched ? "cublasGemmEx"
                                                : listed ? "cublasGemmBatchedEx"
                                                         : "cublasGemmStridedBatchedEx");
    const auto op = [&](std::size_t operand) {
      return static_cast<int>(std::string_view("NTC").find(problem.trans[operand]));
    };
    const auto start = std::tuple(handle_, op(0), op(1), static_cast<int>(problem.m), static_cast<int>(problem.n),
                                  static_cast<int>(problem.k));
    const blas::Factor alpha(problem.type, call.alpha), beta(problem.type, call.beta);
    return [=, this] {
      const auto run = [&](const auto& matrix, auto... count) {
        const int status = blas::call_flat<int>(entry, start, std::tuple(alpha.address()), matrix(call.a, 0),
                                                matrix(call.b, 1), std::tuple(beta.address()), matrix(call.c, 2),
                                                std::tuple(count..., sums, any_algorithm));
        if (status != 0) throw Error(Status::failed, "status {}", status);
      };
      const auto at = [&](void* data, const View& view) {
        return std::tuple(data, type, static_cast<int>(std::max(view.row_stride, view.col_stride)));
      };
      const auto count = static_cast<int>(call.batch_count);
      if (!batched) return run([&](const View& view, Index) { return at(view.data, view); });
      if (!listed)
        return run(
            [&](const View& view, Index) { return std::tuple_cat(at(view.data, view), std::tuple(view.batch_stride)); },
            count);
      void** const pointers = upload_pointers(call);
      run([&](const View& view, Index slot) { return at(pointers + slot * count, view); }, count);
    };
  }

  // Ballast takes its offset lists from host memory, so cuBLAS's time also includes uploading its pointer lists.
  void** upload_pointers(const Call& call) {
    std::vector<void*> pointers;
    pointers.reserve(3 * call.batch_count);
    for (const View& view : {call.a, call.b, call.c}) {
      for (Index item = 0; item < call.batch_count; ++item)
        pointers.push_back(host_address(view, view.batch_item(item).offset));
    }
    const auto bytes = std::as_bytes(std::span(pointers));
    lists_.reserve(0, std::ssize(bytes));
    lists_.write(lists_.buffers()[0], 0, bytes);
    return static_cast<void**>(lists_.buffers()[0]);
  }

  CudaSpace space_;
  CudaSpace lists_;
  SharedLibrary library_{KnownLibrary::cublas};
  void* handle_ = nullptr;
};

}  // namespace

std::unique_ptr<Contender> make_cublas(const OpenclSpace& twin) { return std::make_unique<Cublas>(twin); }

}  // namespace ballast::tools
