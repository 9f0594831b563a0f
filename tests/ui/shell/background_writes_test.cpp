#include "ui/shell/commands/background_writes.h"

#include <chrono>
#include <latch>
#include <thread>
#include <vector>

#include "core/support/error.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

TEST_CASE("a quick write fails at once, and a slow one reports later", "[exports]") {
  const auto refuse = [] { throw InputError("a.json", "the disk is full"); };
  std::latch gate(1);
  BackgroundWrites writes;
  CHECK(writes.start("a.json", [] {}, std::chrono::minutes(1)));
  CHECK_THROWS_AS(writes.start("a.json", refuse, std::chrono::minutes(1)), InputError);
  CHECK_FALSE(writes.busy());

  const auto refuseLater = [&] {
    gate.wait();
    refuse();
  };
  CHECK_FALSE(writes.start("a.json", refuseLater, {}));
  CHECK(writes.takeFinished().empty());
  gate.count_down();
  std::vector<BackgroundWrites::Outcome> outcomes;
  for (; writes.busy(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) outcomes = writes.takeFinished();
  REQUIRE(outcomes.size() == 1);
  CHECK(outcomes[0].error == "a.json: error: the disk is full");
}

}  // namespace
}  // namespace fragstep
