#include <gmock/gmock.h>

#include "backends/system/routines_extension.hpp"
#include "support/call_facts.hpp"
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
  const auto* routines =
      static_cast<const SystemRoutines*>(plugin.table().extension(plugin.backend(), system_routines_extension));
  EXPECT_EQ(routines->find(plugin.backend(), "zdotc_"), nullptr);
  EXPECT_NE(routines->find(plugin.backend(), "isamax_"), nullptr);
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
