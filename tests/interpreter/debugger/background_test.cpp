#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <string>
#include <thread>

#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"
#include "tests/support/debug_shader.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kLongLoop = R"(float endless(float x) { while (x != -1.0) x = abs(x); return x; }
void main() {
  float sum = 0.0;
  for (int i = 0; i < 3000; i++)
    sum += 1.0;
  gl_FragColor = vec4(sum);
})";

// Waits for no task, and gives an endless watch the time to be cancelled in.
struct ImpatientDebugger : Debugger {
  ImpatientDebugger() : Debugger({.maxSteps = std::uint64_t{1} << 50, .patience = std::chrono::milliseconds(0)}) {
    open(sceneFromText(std::string(kLongLoop), "a.frag"));
    selectPixel({0, 0});
    wait();
    REQUIRE(session() != nullptr);
  }
  void run() {
    sessionTasks().travel([](DebugSession& copy) { copy.stepper().resume(); });
  }
};

TEST_CASE("a slow task arrives later and wakes its owner, and a dropped one is cancelled", "[debugger]") {
  std::atomic<int> wakes = 0;
  BackgroundTasks tasks(std::chrono::milliseconds(1), [&] { ++wakes; });
  std::promise<int> number;
  const Task<int> slow = tasks.start([future = number.get_future().share()](const auto&) { return future.get(); });
  CHECK(slow.result() == nullptr);
  number.set_value(7);
  tasks.wait();
  CHECK(*slow.result() == 7);
  CHECK(wakes == 1);

  tasks.start([](const std::stop_token& stop) {
    while (!stop.stop_requested()) std::this_thread::yield();
    return 0;
  });
  const Task<int> failed = tasks.start([](const auto&) -> int { throw InputError("", "no"); });
  tasks.wait();
  CHECK_THROWS_AS(failed.result(), InputError);
}

TEST_CASE("a run to a breakpoint can be cancelled, and follows a change of the breakpoints", "[debugger]") {
  ImpatientDebugger debugger;
  debugger.breakpoints().replace({{.file = "a.frag", .line = 5, .condition = "endless(sum) > 0.0"}});
  debugger.run();
  CHECK(debugger.sessionTasks().travelling());
  debugger.sessionTasks().cancelTravel();
  debugger.wait();
  CHECK(whereIs(*debugger.session()) == "main:3");

  debugger.run();
  debugger.breakpoints().replace({{.file = "a.frag", .line = 5, .condition = "i == 2500"}});
  debugger.wait();
  CHECK_FALSE(debugger.sessionTasks().travelling());
  CHECK(debugger.session()->cursor().stop().reason == StopReason::Breakpoint);
  CHECK(shown(debugger.session()->inspector().evaluate("sum")) == "2500");
}

TEST_CASE("another move ends a search, and a search that finds nothing says so", "[debugger]") {
  ImpatientDebugger debugger;
  debugger.breakpoints().replace({{.file = "a.frag", .line = 5, .condition = "endless(sum) > 0.0"}});
  debugger.run();
  debugger.session()->cursor().seekStep(1);
  debugger.poll();
  CHECK_FALSE(debugger.sessionTasks().travelling());

  bool stayed = false;
  debugger.sessionTasks().travel([](DebugSession& copy) { seekNan(copy.cursor(), Heading::Forwards); },
                                 [&] { stayed = true; });
  debugger.wait();
  CHECK(stayed);
  CHECK(debugger.session()->cursor().step() == 1);
}

TEST_CASE("a watch that loops is pending, and holds up no other", "[debugger]") {
  ImpatientDebugger debugger;
  debugger.watches().replace({"endless(1.0)", "1 + 2"});
  while (debugger.watches().values()[1].pending) debugger.poll();
  CHECK(shown(debugger.watches().values()[1].evaluation) == "3");
  CHECK(debugger.watches().values()[0].pending);
}

}  // namespace
}  // namespace fragstep::testing
