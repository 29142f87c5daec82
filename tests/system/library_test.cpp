#include <gmock/gmock.h>

#include "core/call_facts.hpp"
#include "plugin_api/extensions/system_routines.hpp"
#include "tests/support/files.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::filesystem::path& library) {
  try {
    const OpenedPlugin plugin(plugin_file("system"), {.system_blas = library.c_str()});
    return "it was opened";
  } catch (const std::exception& error) {
    return error.what();
  }
}

TEST(SystemLibrary, NamesWhyALibraryCannotBeUsed) {
  EXPECT_THAT(refusal_of("/no/such/libblas.so"),
              testing::AllOf(HasSubstr("/no/such/libblas.so"), HasSubstr("No such file")));
  EXPECT_THAT(refusal_of("libm.so.6"), HasSubstr("not a BLAS"));
  EXPECT_THAT(refusal_of(built("lib/libballast.so")), HasSubstr("Ballast itself"));
  EXPECT_THAT(refusal_of(built("tests/lib/libodd_blas_int64_t.so")), HasSubstr("64-bit integers"));
}

// What libblas.so.3 would call directly.
void* direct_routine(const OpenedPlugin& plugin, const char* fortran_name) {
  const void* routines = plugin.table().extension(plugin.backend(), system_routines_extension);
  return static_cast<const SystemRoutines*>(routines)->find(plugin.backend(), fortran_name);
}

class OddLibrary : public testing::Test {
 protected:
  static View scalar_view(Scalar& value) { return dense_view(Type::complex128, Memory::host, &value, 1, 1, 1); }

  const OpenedPlugin plugin{plugin_file("system"), {.system_blas = built("tests/lib/libodd_blas_int32_t.so").c_str()}};
  Scalar x{1, 2}, y{3, 4}, result{9, 9};
};

TEST_F(OddLibrary, MayReturnComplexResultsThroughAnArgument) {
  const Call dotc{
      .operation = Operation::dot, .a = scalar_view(x).conjugated(), .b = scalar_view(y), .c = scalar_view(result)};
  ASSERT_EQ(plugin.run(dotc), Status::done);
  EXPECT_EQ(result, Scalar(11, -2));
  EXPECT_EQ(direct_routine(plugin, "zdotc_"), nullptr);
  EXPECT_NE(direct_routine(plugin, "isamax_"), nullptr);
}

TEST_F(OddLibrary, AWrongScasumIsNeverCalled) {
  std::array<std::complex<float>, 9> last_only{};
  last_only.back() = {3, -4};
  float sum = 0;
  ASSERT_EQ(plugin.run({.operation = Operation::reduce,
                        .a = dense_view(Type::complex64, Memory::host, last_only.data(), 9, 1, 9),
                        .c = dense_view(Type::float32, Memory::host, &sum, 1, 1, 1),
                        .reduction = Reduction::sum_of_magnitudes}),
            Status::done);
  EXPECT_EQ(sum, 7);
  EXPECT_EQ(direct_routine(plugin, "scasum_"), nullptr);
}

TEST(SystemLibrary, ARightScasumIsKept) {
  EXPECT_NE(direct_routine(OpenedPlugin(plugin_file("system"), {.system_blas = NETLIB_BLAS}), "scasum_"), nullptr);
}

TEST_F(OddLibrary, ARoutineThatItLacksIsUnsupported) {
  EXPECT_EQ(plugin.run({.a = scalar_view(x).conjugated(), .b = scalar_view(y), .c = scalar_view(result), .beta = 2}),
            Status::unsupported);
  EXPECT_EQ(result, Scalar(9, 9));
}

TEST(SystemLibrary, SizesPastItsIntegersAreUnsupported) {
  const OpenedPlugin plugin(plugin_file("system"));
  float unread = 0;
  const auto ability = [&](Index rows, Index leading) {
    const View a = dense_view(Type::float32, Memory::host, &unread, rows, 2, leading);
    const View b = dense_view(Type::float32, Memory::host, &unread, 2, 2, 2);
    return plugin.table().query(plugin.backend(), AbiCall({.a = a, .b = b, .c = a}).get());
  };
  constexpr Index limit = Index{1} << 31;
  EXPECT_EQ(ability(limit - 1, limit - 1), BALLAST_ABLE);
  EXPECT_EQ(ability(limit, limit), BALLAST_UNABLE);
  EXPECT_EQ(ability(2, limit), BALLAST_UNABLE);
}

}  // namespace
}  // namespace ballast::test
