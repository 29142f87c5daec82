#include "core/report_journal.hpp"

#include <gtest/gtest.h>

#include "core/report.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

TEST(ReportJournal, HoldsAllOfAReportAtEveryMoment) {
  const TemporaryFolder folder;
  const ScopedVariables under_run({{journal_folder_variable, folder.path()}});
  const auto report = Report::open({.report = folder / "%p"});
  report->calls("system").add();
  report->stayed_on_cpu("too small").add();
  report->add_work("dgemm", "system", 0.25, 96);
  report->add({.kind = NoteKind::parameters, .family = "gemm", .to = "tuned"});
  report->add({.family = "gemm", .from = "tuned", .to = "portable", .detail = "not UTF-8: \xff"});
  const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path());
  const std::string whole = report->json();
  EXPECT_EQ(Report::read_journal(file)->json(), whole);

  report->calls("killed while it was added").add();
  std::filesystem::resize_file(file, file_size(file) - 1);
  EXPECT_EQ(Report::read_journal(file)->json(), whole);
}

}  // namespace
}  // namespace ballast::test
