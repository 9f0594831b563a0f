#include "core/system/process.h"

#include <chrono>
#include <csignal>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

ProcessResult runShellScript(const std::string& script) {
  const ScratchFolder folder;
  return runProcess({"/bin/sh", "-c", script}, folder.root(), std::chrono::minutes(1));
}

TEST_CASE("a program's two streams are kept in order, however much it writes", "[system]") {
  CHECK(runShellScript("echo a; echo b >&2; cat; echo c").output == "a\nb\nc\n");
  const ProcessResult talkative = runShellScript("head -c 300000 /dev/zero");
  CHECK(talkative.succeeded);
  CHECK(talkative.output.size() == 300'000);
}

TEST_CASE("a program that is killed or cannot start is reported", "[system]") {
  const ProcessResult killed = runShellScript("kill -9 $$");
  CHECK(killed.crashed);
  CHECK(killed.ending == "was ended by signal 9");
  CHECK_THAT(refusalOf([] { runProcess({"/no/program"}, "/", std::chrono::minutes(1)); }),
             ContainsSubstring("cannot be started: No such file"));
}

TEST_CASE("running a program leaves the caller's SIGCHLD handler in place", "[system]") {
  void (*const handler)(int) = [](int) {};
  const auto before = std::signal(SIGCHLD, handler);
  CHECK(runShellScript("true").succeeded);
  CHECK(std::signal(SIGCHLD, before) == handler);
}

}  // namespace
}  // namespace fragstep
