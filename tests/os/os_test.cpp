#include "child_process.hpp"
#include "file.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

namespace limner::os {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

Command shellCommand(const std::string& script) {
    return {{"sh", "-c", script}};
}

std::string firstLineOf(Process& process) {
    std::string output;
    while (output.find('\n') == std::string::npos && !process.exitStatus()) output += process.readOutput(50ms);
    return output.substr(0, output.find('\n'));
}

/// Waits up to 20 seconds for a process to disappear or become a zombie.
bool processEnds(const std::string& id) {
    for (int tries = 0; tries < 2000; ++tries, std::this_thread::sleep_for(10ms)) {
        std::string status;
        std::getline(std::ifstream("/proc/" + id + "/stat"), status);
        if (status.empty() || status.find(") Z ") != std::string::npos) return true;
    }
    return false;
}

TEST(ChildProcess, GetsItsArgumentsFolderAndEnvironmentUnchanged) {
    const CommandResult result =
        runCommand({.arguments = {"sh", "-c", R"(echo "$0|$(pwd)|$ADDED|${HOME-unset}" >&2; exit 3)", "a 'b' $c é"},
                    .folder = "/usr",
                    .environment = {{"ADDED", "x=y z"}, {"HOME", std::nullopt}}});
    EXPECT_EQ(result.output, "a 'b' $c é|/usr|x=y z|unset\n");
    EXPECT_EQ(result.status.describe(), "ended with status 3");
}

TEST(ChildProcess, LosesNoOutputWhenItEndsAtOnce) {
    EXPECT_EQ(runCommand({{"head", "-c", "3000000", "/dev/zero"}}).output.size(), 3'000'000U);
}

TEST(ChildProcess, ThatCannotStartSaysWhy) {
    EXPECT_THAT([] { runCommand({{"no-such-program"}}); },
                ThrowsMessage<std::runtime_error>(HasSubstr("\"no-such-program\": no such file")));
    EXPECT_THAT([] { runCommand({.arguments = {"true"}, .folder = "/dev/null"}); },
                ThrowsMessage<std::runtime_error>(HasSubstr("not a directory")));
}

TEST(ChildProcess, ExchangesMessagesLargerThanAPipeAndMayEndBeforeOneIsSent) {
    const std::string message(1'000'000, 'm');
    Process process({.arguments = {"sh", "-c", "exec cat <&3 >&4"}, .hasMessagePipes = true});
    process.send(message);
    std::string echo;
    while (echo.size() < message.size() && !process.exitStatus()) echo += process.receive(50ms);
    EXPECT_TRUE(echo == message);
    EXPECT_EQ(process.stop().describe(), "was killed by SIGTERM (Terminated)");
    process.send(message); // must not raise SIGPIPE
    EXPECT_EQ(process.receive(1ms), "");
}

TEST(ChildProcess, ThatIgnoresTheSignalIsKilledWithItsOwnChildren) {
    Process process(shellCommand("trap '' TERM; sleep 100 & echo $!; wait"));
    const std::string grandchild = firstLineOf(process);
    EXPECT_EQ(process.stop(StopSignal::Terminate, 50ms).code, 137);
    EXPECT_TRUE(processEnds(grandchild));
}

TEST(ChildProcess, EndsWithTheThreadThatStartedIt) {
    std::optional<Process> process;
    std::string id;
    std::thread([&] { id = firstLineOf(process.emplace(shellCommand("echo $$; exec sleep 100"))); }).join();
    EXPECT_TRUE(processEnds(id));
}

TEST(OsFile, CreateNeverOverwritesAndReadNoLinkNeverFollows) {
    const Scratch scratch;
    EXPECT_FALSE(File(scratch.path("a"), File::Mode::Create).writeAt(0, "abc"));
    EXPECT_EQ(File(scratch.path("a"), File::Mode::Create).writeAt(0, "x"), std::errc::file_exists);
    std::filesystem::create_symlink("a", scratch.path("link"));
    EXPECT_EQ(File(scratch.path("link"), File::Mode::Read).stamp().size, 3U);
    EXPECT_FALSE(File(scratch.path("link"), File::Mode::ReadNoLink).isOpen());
}

TEST(OsFile, AFolderStaysLockedUntilItsFileIsClosed) {
    const Scratch scratch;
    File first(scratch.path(""), File::Mode::FolderLock);
    const File second(scratch.path(""), File::Mode::FolderLock);
    EXPECT_TRUE(first.tryLock());
    EXPECT_FALSE(second.tryLock());
    first = File();
    EXPECT_TRUE(second.tryLock());
}

} // namespace
} // namespace limner::os
