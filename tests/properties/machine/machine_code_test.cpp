#include <fmt/format.h>

#include <functional>
#include <string>

#include "interpreter/engine/machine/simd_target.h"
#include "interpreter/pipeline/render_frame.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// Without a chosen target, machine code may be wider than any kernel.
std::string onEveryWidth(const std::function<std::string()>& property) {
  const std::string problems = property();
  const ScopedSimdTarget narrower(simdTargets().front());
  return problems + property();
}

struct FaultLog : TileObserver {
  void fault(const Fault& found) override {
    text +=
        fmt::format("op {} in {:x} {:x}: {}\n", found.pc, found.lanes.words[0], found.lanes.words[1], found.problem);
  }
  std::string text;
};

std::string faultsOf(const Subject& subject, MachineCode machineCode) {
  FaultLog log;
  Frame frame(kPropertySize);
  renderFrame(Executable(subject.program, {.findFaults = true}), subject.bindings,
              {.threads = 1, .machineCode = machineCode}, frame, {.makeObserver = [&] { return &log; }});
  return log.text;
}

}  // namespace

TEST_CASE("machine code changes no bit", "[property][machine-code]") {
  const LoweringOptions options = GENERATE(LoweringOptions{}, LoweringOptions{.findFaults = true},
                                           LoweringOptions{.optimisations = {.inlining = false, .folding = false}},
                                           LoweringOptions{.optimisations = Optimisations::none()});
  checkProperty(GENERATE(Semantics::Exact, Semantics::Wild), 12, [&](const Subject& subject) {
    const Frame expected = subject.render(options);
    return onEveryWidth([&] { return differenceOf(expected, subject.render(options, 1, MachineCode::AtOnce)); });
  });
}

TEST_CASE("machine code finds the same faults in the same lanes", "[property][machine-code]") {
  checkProperty(Semantics::Wild, 25, [](const Subject& subject) {
    const std::string expected = faultsOf(subject, MachineCode::Never);
    return onEveryWidth([&] {
      const std::string found = faultsOf(subject, MachineCode::AtOnce);
      return found == expected ? "" : fmt::format("the kernels find\n{}but machine code\n{}", expected, found);
    });
  });
}

TEST_CASE("threads go on while one of them makes machine code", "[property][machine-code][threads]") {
  checkProperty(Semantics::Wild, 10, [](const Subject& subject) {
    return differenceOf(subject.render(), subject.render({}, 3, MachineCode::AtOnce));
  });
}

}  // namespace fragstep::testing
