// The cache of compiled programs: trouble with it costs only speed.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <future>

#include "backends/opencl/driver/binary_cache.hpp"
#include "backends/opencl/driver/cache_folder.hpp"
#include "tests/guest/visit.hpp"

namespace ballast::test {
namespace {

namespace fs = std::filesystem;
using opencl::BinaryCache;
using testing::IsEmpty;
using testing::Optional;
using testing::SizeIs;

class Cache : public testing::Test {
 protected:
  [[nodiscard]] std::vector<fs::path> entries() const { return {fs::directory_iterator(programs_), {}}; }

  [[nodiscard]] BinaryCache open_cache(std::uintmax_t capacity = 1 << 20) const {
    return {root_, Log(LogLevel::off, {}), capacity};
  }

  [[nodiscard]] Visit multiply(Variables variables = {}) const {
    variables.emplace("BALLAST_CACHE_DIR", root_);
    return Visit({.variables = variables});
  }

  [[nodiscard]] Visit multiply_on(const std::string& disk) const {
    return multiply({{"LD_PRELOAD", built("tests/lib/libbad_disk.so")}, {disk, folder_.path()}});
  }

  static void expect_builds(const Visit& visit, std::size_t builds) {
    EXPECT_TRUE(visit.ran_on_device());
    EXPECT_THAT(visit.builds, SizeIs(builds));
  }

  TemporaryFolder folder_;
  fs::path root_ = folder_ / "a cache, é";
  fs::path programs_ = root_ / "programs";
};

TEST_F(Cache, GivesNoEntryThatIsCutShortOrChanged) {
  const BinaryCache cache = open_cache();
  cache.store("key", "binary");
  const fs::path file = entries().at(0);
  const std::string whole = read_file(file);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    write_file(file, whole.substr(0, at));
    EXPECT_EQ(cache.load("key"), std::nullopt) << at;
    write_file(file, std::string(whole).replace(at, 1, "?"));
    EXPECT_EQ(cache.load("key"), std::nullopt) << at;
  }
  write_file(file, whole);
  EXPECT_THAT(cache.load("key"), Optional(std::string("binary")));
}

TEST_F(Cache, GivesNoEntryOfAnotherKeyOrKind) {
  const BinaryCache cache = open_cache();
  cache.store("one", "first");
  const fs::path file = entries().at(0);
  fs::rename(file, folder_ / "moved");
  cache.store("two", "other");
  fs::copy_file(entries().at(0), file);
  EXPECT_EQ(cache.load("one"), std::nullopt);
  fs::remove(file);
  fs::create_symlink(folder_ / "moved", file);
  EXPECT_EQ(cache.load("one"), std::nullopt);
  fs::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), S_IRWXU), 0);
  EXPECT_EQ(cache.load("one"), std::nullopt);
  cache.store("one", "first");
  EXPECT_THAT(cache.load("one"), Optional(std::string("first")));
}

TEST_F(Cache, IsPrivateWhateverTheUmask) {
  const mode_t previous = umask(0);
  open_cache().store("key", "binary");
  umask(previous);
  for (const fs::path& path : {root_, programs_, entries().at(0)})
    EXPECT_EQ(fs::status(path).permissions() & ~fs::perms::owner_all, fs::perms::none) << path;
}

TEST_F(Cache, TrustsNothingThatAnotherUserCouldHaveWritten) {
  open_cache().store("key", "binary");
  for (const fs::path& path : {entries().at(0), programs_}) {
    fs::permissions(path, fs::perms::group_write, fs::perm_options::add);
    EXPECT_EQ(open_cache().load("key"), std::nullopt) << path;
    fs::permissions(path, fs::perms::group_write, fs::perm_options::remove);
    // Only root can give a file away.
    if (chown(path.c_str(), geteuid() + 1, getegid()) != 0) continue;
    EXPECT_EQ(open_cache().load("key"), std::nullopt) << path;
    ASSERT_EQ(chown(path.c_str(), geteuid(), getegid()), 0);
  }
  EXPECT_NE(open_cache().load("key"), std::nullopt);
}

TEST_F(Cache, PastItsCapacityDropsWhatWasUsedLongestAgoAndNothingOfTheUsers) {
  const BinaryCache cache = open_cache(3500);
  const std::string binary(1000, 'x');
  const std::string entry = "0123456789abcdef" + binary;
  const std::map<std::string, std::string> users_files{{"thesis.tex", std::string(5000, 'x')},
                                                       {"thesis.program-draft", binary},
                                                       {"concert.program", entry},
                                                       {"0123456789abcdef.program", binary}};
  for (const auto& [name, text] : users_files) write_file(programs_ / name, text);
  write_file(programs_ / "killed.program-draft", entry);
  const auto let_time_pass = [&] {
    for (const fs::path& file : entries()) fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  };
  for (const char* key : {"a", "b", "c"}) {
    let_time_pass();
    cache.store(key, binary);
  }
  EXPECT_NE(cache.load("a"), std::nullopt);
  cache.store("d", binary);
  cache.store("too large", std::string(4000, 'x'));
  for (const char* key : {"a", "c", "d"}) EXPECT_NE(cache.load(key), std::nullopt) << key;
  EXPECT_THAT(entries(), SizeIs(3 + users_files.size()));
  for (const auto& [name, text] : users_files) EXPECT_EQ(read_file(programs_ / name), text) << name;
}

TEST_F(Cache, DropsOldMarkersAndNothingOfTheUsers) {
  const fs::path checks = opencl::private_folder(root_, "checks");
  const std::string marker = R"({"call":{}})";
  const std::map<std::string, std::string> users_files{{"results.csv", "1,2"},
                                                       {"empty.backup", ""},
                                                       {"server.crashed", marker},
                                                       {"notes-d-0123456789abcdef.crashed", marker},
                                                       {"gemm-d-0123456789abcdef.backup", "my notes"}};
  for (const auto& [name, text] : users_files) write_file(checks / name, text);
  for (const char* name : {"map-s-0123456789abcdef.crashed", "gemm-d-0123456789abcdef.Xy12zW"})
    write_file(checks / name, marker);
  fs::create_directory(checks / "map-d-0123456789abcdef.folder");
  for (const fs::path& file : opencl::files_in(checks))
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::days(31));
  EXPECT_TRUE(multiply().ran_on_device());
  EXPECT_THAT(opencl::files_in(checks), SizeIs(users_files.size() + 1));
  for (const auto& [name, text] : users_files) EXPECT_TRUE(fs::exists(checks / name)) << name;
}

TEST_F(Cache, AFileSizeLimitDoesNotKillTheHost) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{100, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  open_cache().store("key", std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_THAT(entries(), IsEmpty());
}

TEST_F(Cache, ADamagedEntryIsRebuiltOnce) {
  expect_builds(multiply(), 1);
  const fs::path file = entries().at(0);
  fs::resize_file(file, fs::file_size(file) / 2);
  expect_builds(multiply(), 1);
  expect_builds(multiply(), 0);
}

TEST_F(Cache, AWholeEntryThatTheDriverRefusesIsRebuiltOnce) {
  expect_builds(multiply(), 1);
  // The key follows a digest of 16 digits, and ends with some closing brace of the source.
  const std::string entry = read_file(entries().at(0));
  std::size_t end = entry.size();
  const auto key = [&] { return entry.substr(16, end - 16); };
  for (end = entry.find("}\n"); end != std::string::npos; end = entry.find("}\n", end)) {
    end += 2;
    if (open_cache(1 << 28).load(key())) break;
  }
  ASSERT_NE(end, std::string::npos);
  open_cache().store(key(), "the binary of some other driver");
  expect_builds(multiply(), 1);
  expect_builds(multiply(), 0);
}

TEST_F(Cache, SeveralProcessesMayFillItAtOnce) {
  std::vector<std::future<Visit>> visits(6);
  for (std::future<Visit>& visit : visits) visit = std::async(std::launch::async, [&] { return multiply(); });
  for (std::future<Visit>& visit : visits) EXPECT_TRUE(visit.get().ran_on_device());
  EXPECT_THAT(entries(), SizeIs(1));
  expect_builds(multiply(), 0);
}

TEST_F(Cache, AFullDiskCostsOnlySpeedAndKeepsNoScraps) {
  const Visit visit = multiply_on("FULL_DISK");
  expect_builds(visit, 1);
  EXPECT_THAT(visit.finished.err, testing::HasSubstr("No space left"));
  EXPECT_THAT(entries(), IsEmpty());
}

TEST_F(Cache, AReadOnlyDiskCostsOnlySpeedAndIsStillRead) {
  expect_builds(multiply_on("READ_ONLY_DISK"), 1);
  EXPECT_FALSE(fs::exists(root_));
  ASSERT_TRUE(open_cache().usable());
  expect_builds(multiply_on("READ_ONLY_DISK"), 1);
  EXPECT_THAT(entries(), IsEmpty());
  expect_builds(multiply(), 1);
  expect_builds(multiply_on("READ_ONLY_DISK"), 0);
}

TEST_F(Cache, AFileInItsPlaceCostsOnlySpeed) {
  write_file(root_, "not a folder");
  expect_builds(multiply(), 1);
  EXPECT_EQ(read_file(root_), "not a folder");
}

TEST_F(Cache, NoHomeFolderCostsOnlySpeed) {
  const Visit visit({.unset = {"HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"}});
  expect_builds(visit, 1);
  EXPECT_THAT(visit.litter, IsEmpty());
}

}  // namespace
}  // namespace ballast::test
