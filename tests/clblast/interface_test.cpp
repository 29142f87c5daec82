// What CLBlast's own testers leave out: statuses, half precision, indices, and the routines that it does not implement.
#include <clblast.h>
#include <clblast_c.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "ballast/ballast.hpp"
#include "tests/device/callers_device.hpp"

namespace ballast::test {
namespace {

using clblast::StatusCode;
using testing::ElementsAre;
constexpr auto by_rows = clblast::Layout::kRowMajor;
constexpr auto plain = clblast::Transpose::kNo;

class Clblast : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(calls_on_cpu(), expected_on_cpu); }

  static int calls_on_cpu() {
    const auto calls = nlohmann::json::parse(Handle().report())["calls"];
    return calls.value("reference", 0) + calls.value("system", 0);
  }

  template <class T>
  cl_mem holding(std::vector<T> elements, cl_mem_flags access = CL_MEM_READ_WRITE) {
    return buffers
        .emplace_back(callers_device().context, std::span(elements).size_bytes(), CL_MEM_COPY_HOST_PTR | access,
                      elements.data())
        .get();
  }

  template <class T>
  static std::vector<T> contents(cl_mem handle) {
    const opencl::compute::buffer buffer(handle);
    std::vector<T> elements(buffer.size() / sizeof(T));
    callers_queue().enqueue_read_buffer(buffer, 0, buffer.size(), elements.data());
    return elements;
  }

  cl_command_queue* const queue = &callers_queue().get();
  std::vector<opencl::compute::buffer> buffers;
  static inline int expected_on_cpu = 0;
};

TEST_F(Clblast, EachFaultHasItsStatusAndLeavesTheOutputAlone) {
  cl_mem few = holding<float>({1, 2, 3}), four = holding<float>({1, 2, 3, 4});
  const auto gemm = [&](size_t k, cl_mem a, size_t lda, cl_mem b, cl_mem c, cl_command_queue* on) {
    return clblast::Gemm(by_rows, plain, plain, 2, 2, k, 1.0F, a, 0, lda, b, 0, 2, 0.0F, c, 0, 2, on);
  };
  EXPECT_EQ(gemm(0, four, 2, four, four, queue), StatusCode::kInvalidDimension);
  EXPECT_EQ(gemm(2, four, 1, four, four, queue), StatusCode::kInvalidLeadDimA);
  EXPECT_EQ(gemm(2, few, 2, four, four, queue), StatusCode::kInsufficientMemoryA);
  EXPECT_EQ(gemm(2, four, 2, few, four, queue), StatusCode::kInsufficientMemoryB);
  EXPECT_EQ(gemm(2, four, 2, four, few, queue), StatusCode::kInsufficientMemoryC);
  EXPECT_EQ(gemm(2, four, 2, nullptr, four, queue), StatusCode::kInvalidMatrixB);
  EXPECT_EQ(gemm(2, four, 2, four, four, nullptr), StatusCode::kInvalidCommandQueue);
  EXPECT_EQ(CLBlastSaxpy(2, 1, few, 0, 0, four, 0, 1, queue, nullptr), CLBlastInvalidIncrementX);
  EXPECT_EQ(CLBlastSaxpy(2, 1, few, 0, 1, four, 3, 1, queue, nullptr), CLBlastInsufficientMemoryY);
  EXPECT_EQ(CLBlastSaxpy(2, 1, few, SIZE_MAX, 1, four, 0, 1, queue, nullptr), CLBlastInsufficientMemoryX);
  EXPECT_EQ(CLBlastSdot(2, four, 4, few, 0, 1, few, 0, 1, queue, nullptr), CLBlastInsufficientMemoryScalar);
  EXPECT_EQ(CLBlastiSamax(2, four, 4, few, 0, 1, queue, nullptr), CLBlastInsufficientMemoryScalar);
  const std::array alphas{1.0F, 2.0F};
  const std::array<size_t, 2> good{0, 1}, bad{0, 4};
  EXPECT_EQ(CLBlastSaxpyBatched(1, alphas.data(), few, good.data(), 1, four, good.data(), 1, 0, queue, nullptr),
            CLBlastInvalidBatchCount);
  EXPECT_EQ(CLBlastSaxpyBatched(1, alphas.data(), few, good.data(), 1, four, bad.data(), 1, 2, queue, nullptr),
            CLBlastInsufficientMemoryY);
  const std::array<size_t, 2> twice{1, 1};
  EXPECT_EQ(CLBlastSaxpyBatched(1, alphas.data(), few, good.data(), 1, four, twice.data(), 1, 2, queue, nullptr),
            CLBlastInvalidValue);
  EXPECT_THAT(contents<float>(few), ElementsAre(1, 2, 3));
  EXPECT_THAT(contents<float>(four), ElementsAre(1, 2, 3, 4));
}

TEST_F(Clblast, ACallAgainstItsBuffersAccessFlagsRunsOnMappedMemory) {
  cl_mem x = holding<float>({1, 2}, CL_MEM_WRITE_ONLY), y = holding<float>({10, 20}, CL_MEM_READ_ONLY);
  ASSERT_EQ(CLBlastSaxpy(2, 3, x, 0, 1, y, 0, 1, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<float>(y), ElementsAre(13, 26));
  ++expected_on_cpu;
}

TEST_F(Clblast, AnIndexHas32BitsAndCountsElements) {
  cl_mem x = holding<float>({99, 1, 0, -5, 0, 3, 0}), index = holding<cl_uint>({7, 7, 7, 7, 7, 7});
  ASSERT_EQ(CLBlastiSamax(3, index, 1, x, 1, 2, queue, nullptr), CLBlastSuccess);
  ASSERT_EQ(CLBlastiSmax(3, index, 2, x, 1, 2, queue, nullptr), CLBlastSuccess);
  ASSERT_EQ(CLBlastiSamin(3, index, 3, x, 1, 2, queue, nullptr), CLBlastSuccess);
  ASSERT_EQ(CLBlastiCmax(2, index, 4, holding<float>({9, 9, 1, 50, 2, 0}), 1, 1, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<cl_uint>(index), ElementsAre(7, 1, 2, 0, 1, 7));
}

TEST_F(Clblast, CTakesComplexScalarsAsOpenClVectors) {
  cl_mem x = holding<double>({3, 4}), norm = holding<double>({9, 9, 9, 9});
  ASSERT_EQ(CLBlastZscal(1, {{0, 2}}, x, 0, 1, queue, nullptr), CLBlastSuccess);
  ASSERT_EQ(CLBlastDzasum(1, norm, 1, x, 0, 1, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<double>(x), ElementsAre(-8, 6));
  EXPECT_THAT(contents<double>(norm), ElementsAre(9, 9, 14, 9));
}

TEST_F(Clblast, HalvesNeedNoExtensionOfTheDevice) {
  constexpr cl_half one = 0x3c00, two = 0x4000, four = 0x4400, ten = 0x4900;
  cl_mem x = holding<cl_half>({one, two}), y = holding<cl_half>({0, 0}), sum = holding<cl_half>({0, 0});
  ASSERT_EQ(CLBlastHaxpy(2, two, x, 0, 1, y, 0, 1, queue, nullptr), CLBlastSuccess);
  ASSERT_EQ(CLBlastHdot(2, sum, 1, x, 0, 1, y, 0, 1, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<cl_half>(y), ElementsAre(two, four));
  EXPECT_THAT(contents<cl_half>(sum), ElementsAre(0, ten));
}

TEST_F(Clblast, EachItemOfABatchHasItsOwnScalarAndOneEventCoversAll) {
  cl_mem x = holding<float>({1, 10}), y = holding<float>({0, 0, 0});
  const std::array alphas{2.0F, 3.0F, 2.0F};
  const std::array<size_t, 3> from{0, 0, 1}, to{2, 1, 0};
  opencl::compute::event done;
  ASSERT_EQ(CLBlastSaxpyBatched(1, alphas.data(), x, from.data(), 1, y, to.data(), 1, 3, queue, &done.get()),
            CLBlastSuccess);
  done.wait();
  EXPECT_THAT(contents<float>(y), ElementsAre(20, 3, 2));
}

TEST_F(Clblast, TheRotationsWork) {
  cl_mem numbers = holding<float>({3, 4, 0, 0}), x = holding<float>({1, 2});
  ASSERT_EQ(CLBlastSrotg(numbers, 0, numbers, 1, numbers, 2, numbers, 3, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<float>(numbers), testing::Pointwise(testing::FloatEq(), {5.0F, 1 / 0.6F, 0.6F, 0.8F}));
  ASSERT_EQ(CLBlastSrot(1, x, 0, 1, x, 1, 1, 0, 1, queue, nullptr), CLBlastSuccess);
  ASSERT_EQ(CLBlastSrotm(1, x, 0, 1, x, 1, 1, holding<float>({0, -1, 1, 2, 3, 4}), 1, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<float>(x), ElementsAre(-1, 0));
  cl_mem all = holding<float>({1, 1, 2, 1, 9, 9, 9, 9, 9});
  ASSERT_EQ(CLBlastSrotmg(all, 0, all, 1, all, 2, all, 3, all, 4, queue, nullptr), CLBlastSuccess);
  EXPECT_THAT(contents<float>(all), ElementsAre(0.8F, 0.8F, 2.5F, 1, 0, 9, -0.5F, 0.5F, 9));
}

TEST_F(Clblast, GemmAsksForNoScratch) {
  size_t bytes = 1;
  ASSERT_EQ(clblast::GemmTempBufferSize<float>(by_rows, plain, plain, 9, 9, 9, 0, 9, 0, 9, 0, 9, queue, bytes),
            StatusCode::kSuccess);
  EXPECT_EQ(bytes, 0U);
}

}  // namespace
}  // namespace ballast::test
