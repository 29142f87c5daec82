// Child processes, and the state of this one.
#include <cfenv>
#include <thread>

#include "core/os/child.hpp"
#include "core/os/headroom.hpp"
#include "core/os/host_process.hpp"
#include "core/os/threads.hpp"
#include "tests/ports/installed.hpp"

namespace ballast::test {
namespace {

Ending ending_of(const std::string& task, const std::string& argument = "") {
  return Child(Command{.words = {test_program("os_child"), task, argument}}).wait();
}

TEST(Children, GetTheirArgumentsUnchanged) {
  const std::vector<std::string> arguments{"",       "a b", R"({"k":"v\"w"})", R"(ends in\ \)",
                                           R"(\\")", "*",   odd_name.string()};
  std::vector<std::string> words{test_program("os_child"), "print"};
  std::string expected;
  for (const std::string& argument : arguments) expected += '[' + words.emplace_back(argument) + ']';
  EXPECT_EQ(run_program(words).out, expected);
}

TEST(Children, GetTheirVariables) {
  const ScopedVariables outer(Variables{{"TESTS_WORD", "outer"}});
  const std::vector<std::string> words{test_program("os_child"), "variable", "TESTS_WORD"};
  EXPECT_EQ(run_program(words).out, "outer");
  EXPECT_EQ(run_program(words, {{"TESTS_WORD", odd_name.string()}}).out, odd_name.string());
  set_variable("TESTS_WORD", nullptr);
  EXPECT_EQ(run_program(words).out, "unset");
}

TEST(Children, EndInWaysThatCanBeToldApart) {
  using enum Ending::Cause;
  EXPECT_TRUE(ending_of("exit", "0").is_success());
  EXPECT_EQ(ending_of("exit", "3").text(), "exit status 3");
  EXPECT_EQ(ending_of("exit", "-1").cause, exit);
  EXPECT_EQ(ending_of("abort").cause, abort);
  EXPECT_EQ(ending_of("crash").cause, crash);
  EXPECT_EQ(ending_of("hang").cause, time_limit);
  Child sleeper(Command{.words = {test_program("os_child"), "sleep"}, .is_apart = true});
  sleeper.kill();
  EXPECT_EQ(sleeper.wait().cause, interrupted);
}

TEST(Children, TalkOverAChannelUntilTheyEnd) {
  auto [ours, theirs] = Channel::connected_pair();
  Child child(Command{.words = {test_program("os_child"), "echo"}, .input = &theirs.file, .is_apart = true});
  theirs = {};
  EXPECT_EQ(ours.receive(), "");
  const std::string line(100'000, 'x');
  ours.send(line + "\nend\n");
  std::string received;
  const std::array<const Channel*, 1> channels{&ours};
  for (std::optional<std::string> part = ""; part; part = ours.receive()) {
    received += *part;
    Channel::wait_for_any(channels, std::chrono::seconds(60));
  }
  EXPECT_EQ(received, line + '!');
  ours.send("nobody hears this");
  EXPECT_TRUE(child.wait().is_success());
}

TEST(ThisProcess, KnowsItsProgramThreadsAndMachine) {
  EXPECT_EQ(fs::path(own_program()).stem(), "ports_test");
  std::uint64_t other = 0;
  background_thread([&] { other = thread_id(); }).join();
  EXPECT_THAT(other, testing::AllOf(testing::Ne(0U), testing::Ne(thread_id())));
  EXPECT_THAT(cores_within_quota(usable_cores()), testing::AllOf(testing::Ge(1), testing::Le(usable_cores())));
  EXPECT_GT(physical_memory_bytes(), 1 << 28);
  EXPECT_EQ(driver_is_gone(), std::nullopt);
}

TEST(ThisProcess, RoundsToNearestForTheDriverAndGetsItsModeBack) {
  const auto rounds_up = [] {
    const volatile double one = 1, little = 1e-30, sum = one + little;
    return sum > 1;
  };
  std::fesetround(FE_UPWARD);
  {
    const DriverScope scope;
    EXPECT_FALSE(rounds_up());
  }
  EXPECT_TRUE(rounds_up());
  std::fesetround(FE_TONEAREST);
}

}  // namespace
}  // namespace ballast::test
