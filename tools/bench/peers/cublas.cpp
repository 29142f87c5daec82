#include <cctype>

#include "support/error.hpp"
#include "tools/bench/peers/arguments.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/trial/opencl_space.hpp"

namespace ballast::tools {
namespace {

// Every function of the CUDA driver and of cuBLAS returns 0 for success.
template <class... Arguments>
void call_cuda(const SharedLibrary& library, const std::string& name, Arguments... arguments) {
  const int status = library.function<int(Arguments...)>(name)(arguments...);
  if (status != 0) throw Error(Status::failed, "{} gave status {}", name, status);
}

class CudaSpace final : public Space {
 public:
  explicit CudaSpace(const std::optional<DeviceUuid>& uuid) {
    int count = 0;
    call_cuda(driver_, "cuInit", 0U);
    call_cuda(driver_, "cuDeviceGetCount", &count);
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      int device = 0;
      DeviceUuid candidate{};
      call_cuda(driver_, "cuDeviceGet", &device, ordinal);
      call_cuda(driver_, "cuDeviceGetUuid_v2", &candidate, device);
      if (candidate != uuid) continue;
      void* context = nullptr;
      call_cuda(driver_, "cuDevicePrimaryCtxRetain", &context, device);
      call_cuda(driver_, "cuCtxSetCurrent", context);
      return;
    }
    throw Error(Status::unsupported, "the selected device is not a CUDA device");
  }
  ~CudaSpace() override { release_all(); }

  void write(void* buffer, Index offset, std::span<const std::byte> bytes) override {
    call_cuda(driver_, "cuMemcpyHtoD_v2", at(buffer, offset), bytes.data(), bytes.size());
  }
  void read(void* buffer, Index offset, std::span<std::byte> bytes) override {
    call_cuda(driver_, "cuMemcpyDtoH_v2", bytes.data(), at(buffer, offset), bytes.size());
  }
  void repeat(void* buffer, Index offset, Index bytes) override {
    call_cuda(driver_, "cuMemcpyDtoD_v2", at(buffer, offset), buffer, bytes);
  }
  void finish() override {
    if (const int status = synchronize_(); status != 0) throw Error(Status::failed, "CUDA error {}", status);
  }

 private:
  static std::byte* at(void* buffer, Index offset) { return static_cast<std::byte*>(buffer) + offset; }

  void* allocate(Index bytes) override {
    void* buffer = nullptr;
    call_cuda(driver_, "cuMemAlloc_v2", &buffer, bytes);
    return buffer;
  }
  void release(void* buffer) override { free_(buffer); }

  SharedLibrary driver_{{"libcuda.so.1"}};
  int (*synchronize_)() = driver_.function<int()>("cuCtxSynchronize");
  int (*free_)(void*) = driver_.function<int(void*)>("cuMemFree_v2");
};

struct CublasCall {
  static auto spell(const blas::Flag& flag) { return std::tuple(flag.cublas); }
  static auto spell(const blas::Size& size) { return std::tuple(size.value); }
  static auto spell(const blas::Factor& factor) { return std::tuple(factor.address()); }
  static auto spell(const blas::Packed& matrix) { return std::tuple(matrix.data); }
  static auto spell(const blas::Strided& operand) { return std::tuple(operand.data, operand.stride); }

  template <class... Arguments>
  [[nodiscard]] std::function<void()> routine(Arguments... arguments) const {
    // cuBLAS's trmm names its output apart; naming the input again makes it BLAS's.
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
  explicit Cublas(const OpenclSpace& twin) : space_(twin.uuid()) {
    constexpr int default_math = 0;  // no TF32
    call_cuda(library_, "cublasCreate_v2", &handle_);
    call_cuda(library_, "cublasSetMathMode", handle_, default_math);
  }

  Space& space() override { return space_; }
  [[nodiscard]] int first_index() const override { return 1; }

  std::function<void()> bind(const Problem& problem) override {
    std::string name = problem.name();
    name.front() = static_cast<char>(std::toupper(name.front()));
    const int results_on_device = problem.routine->form == Form::dot ? 1 : 0;
    call_cuda(library_, "cublasSetPointerMode_v2", handle_, results_on_device);
    const CublasCall peer{library_.function<void>("cublas" + name + "_v2"),
                          handle_,
                          {space_.buffers()[2], static_cast<int>(problem.m)},
                          problem.routine->name == "trmm"};
    return blas::Speller(problem, space_.buffers(), peer).bind();
  }

 private:
  CudaSpace space_;
  SharedLibrary library_{
      {"libcublas.so.13", "libcublas.so.12", "libcublas.so.11", "/usr/local/cuda/lib64/libcublas.so"}};
  void* handle_ = nullptr;
};

}  // namespace

std::unique_ptr<Contender> make_cublas(const OpenclSpace& twin) { return std::make_unique<Cublas>(twin); }

}  // namespace ballast::tools
