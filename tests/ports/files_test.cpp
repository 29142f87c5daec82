#include <cstring>
#include <future>

#include "tests/ports/installed.hpp"

namespace ballast::test {
namespace {

using Files = InOddFolder;

TEST_F(Files, PathsKeepTheirLettersAsText) {
  EXPECT_EQ(odd_name.string(), "Zoë 李 🙂");
  EXPECT_EQ(fs::path(odd_name.string()), odd_name);
}

TEST_F(Files, AreMadePrivateAndReadBack) {
  std::string name = (folder / "XXXXXX.data").string();
  const File file = File::unique(name);
  ASSERT_TRUE(file.write("one\n") && file.write("two", 4));
  EXPECT_TRUE(File::to_read(name).is_private());
  EXPECT_EQ(File::to_read(name).read(), "one\ntwo");
  EXPECT_EQ(file.read(6), std::nullopt);
  EXPECT_EQ(facts_of_file(name).value().bytes, 7U);
  EXPECT_NEAR(static_cast<double>(facts_of_file(name).value().written - std::time(nullptr)), 0, 60);
  EXPECT_FALSE(File::to_read(folder / "absent"));
  EXPECT_EQ(errno, ENOENT);
  EXPECT_TRUE(make_private_folder(folder / "own"));
  EXPECT_FALSE(make_private_folder(name));
}

// Wine shows the permissions of this folder of Linux's as a list of rights.
TEST_F(Files, AFolderThatEveryoneCanChangeIsNotPrivate) {
  ASSERT_TRUE(fs::is_directory(built("tests/everyones")));
  EXPECT_FALSE(make_private_folder(built("tests/everyones")));
}

TEST_F(Files, ALockLastsUntilItsFileIsClosedEvenIfThatIsRenamed) {
  std::string name = (folder / "XXXXXX").string();
  File file = File::unique(name);
  ASSERT_TRUE(file.lock(File::Lock::exclusive) && file.write("text"));
  EXPECT_EQ(File::to_read(name).read(), "text");
  write_file(folder / "kept", "old");
  ASSERT_TRUE(rename_file(name, folder / "kept"));
  EXPECT_FALSE(File::to_read(folder / "kept").lock(File::Lock::shared_if_free));
  ASSERT_TRUE(file.lock(File::Lock::shared));
  EXPECT_TRUE(File::to_read(folder / "kept").lock(File::Lock::shared_if_free));
  remove_file((folder / "kept").string());
  file = File();
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(Files, AFolderHasOneHolderAtATime) {
  File first = File::lock_of_folder(folder);
  ASSERT_TRUE(first);
  auto second = std::async(std::launch::async, [&] { return static_cast<bool>(File::lock_of_folder(folder)); });
  EXPECT_EQ(second.wait_for(std::chrono::seconds(1)), std::future_status::timeout);
  first = File();
  EXPECT_TRUE(second.get());
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(Files, AreReplacedWholeAndLeaveNoDraft) {
  for (const char* text : {"first\n", "second\n"}) {
    replace_file(folder / "file", text);
    EXPECT_EQ(read_file(folder / "file"), text);
  }
  EXPECT_THROW(replace_file(folder / "absent" / "file", ""), std::system_error);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, FollowStoresToMappedMemoryUntilThatIsCleared) {
  std::string name = (folder / "XXXXXX").string();
  const File file = File::unique(name);
  MappedMemory memory(1 << 16);
  ASSERT_TRUE(file.write("abcd") && memory.show(file));
  memory.data()[1] = 'B';
  memory.clear();
  EXPECT_EQ(memory.data()[1], 0);
  memory.data()[2] = 'C';
  EXPECT_THAT(read_file(name), testing::StartsWith("aBcd"));
}

}  // namespace
}  // namespace ballast::test
