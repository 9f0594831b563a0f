#include <array>
#include <string>

#include "core/bytecode/listing.h"
#include "core/bytecode/verifier.h"
#include "interpreter/engine/machine/simd_target.h"
#include "interpreter/pipeline/render_frame.h"
#include "tests/properties/harness/property.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

struct OptimisationSwitch {
  const char* name;
  bool Optimisations::* member;
};

constexpr auto kOptimisationSwitches = std::to_array<OptimisationSwitch>({
    {"inlining", &Optimisations::inlining},
    {"folding", &Optimisations::folding},
    {"commonValues", &Optimisations::commonValues},
    {"hoisting", &Optimisations::hoisting},
    {"uniformScalars", &Optimisations::uniformScalars},
    {"flattening", &Optimisations::flattening},
    {"fusion", &Optimisations::fusion},
    {"slotReuse", &Optimisations::slotReuse},
    {"forwarding", &Optimisations::forwarding},
});
static_assert(sizeof(Optimisations) == kOptimisationSwitches.size(), "list the new switch above");

std::string labelled(const std::string& label, const std::string& difference) {
  return difference.empty() ? "" : label + ": " + difference;
}

}  // namespace

TEST_CASE("random programs compile to sound IR and bytecode", "[property][sound]") {
  checkProperty(GENERATE(Semantics::Exact, Semantics::Wild), 30, [](const Subject& subject) -> std::string {
    const std::vector<std::string> problems = bytecode::verify(*subject.program);
    if (!problems.empty()) return problems.front();
    return bytecode::listing(*subject.program).find("void main():\n") == std::string::npos ? "main is not listed" : "";
  });
}

TEST_CASE("the number of threads changes no bit", "[property][threads]") {
  checkProperty(Semantics::Wild, 15,
                [](const Subject& subject) { return differenceOf(subject.render({}, 1), subject.render({}, 3)); });
}

TEST_CASE("the SIMD target changes no bit", "[property][simd]") {
  checkProperty(Semantics::Wild, 25, [](const Subject& subject) {
    const Frame expected = subject.render();
    std::string differences;
    for (const std::string& target : simdTargets()) {
      const ScopedSimdTarget chosen(target);
      differences += labelled(target, differenceOf(expected, subject.render()));
    }
    return differences;
  });
}

TEST_CASE("no optimisation changes a bit", "[property][optimisations]") {
  checkProperty(GENERATE(Semantics::Exact, Semantics::Wild), 15, [](const Subject& subject) {
    const Frame expected = subject.render({.optimisations = Optimisations::none()});
    std::string difference = labelled("with all on", differenceOf(expected, subject.render()));
    for (const OptimisationSwitch& each : kOptimisationSwitches) {
      if (!difference.empty()) break;
      LoweringOptions options;
      options.optimisations.*each.member = false;
      difference = labelled(std::string("without ") + each.name, differenceOf(expected, subject.render(options)));
    }
    return difference;
  });
}

TEST_CASE("under the allowed behaviours too, only the program decides the bits", "[property][behaviours]") {
  const Behaviours behaviours = GENERATE(as<Behaviours>(), kEveryBehaviour, Behaviours{.fusedMultiplyAdd = true});
  checkProperty(Semantics::Wild, 8, [&](const Subject& subject) {
    const Frame expected = subject.render({.behaviours = behaviours, .optimisations = Optimisations::none()});
    std::string differences = labelled(
        "looking for faults", differenceOf(expected, subject.render({.findFaults = true, .behaviours = behaviours})));
    for (const std::string& target : simdTargets()) {
      const ScopedSimdTarget chosen(target);
      differences += labelled(target, differenceOf(expected, subject.render({.behaviours = behaviours}, 3)));
    }
    return differences;
  });
}

TEST_CASE("looking for faults changes no bit", "[property][faults]") {
  checkProperty(Semantics::Wild, 25, [](const Subject& subject) {
    return differenceOf(subject.render(), subject.render({.findFaults = true}));
  });
}

TEST_CASE("a program without undefined behaviour raises no fault", "[property][faults]") {
  struct FirstFault : TileObserver {
    void fault(const Fault& found) override {
      if (text.empty()) text = std::string(found.problem) + ", at op " + std::to_string(found.pc);
    }
    std::string text;
  };
  checkProperty(Semantics::Exact, 25, [](const Subject& subject) {
    FirstFault first;
    Frame frame(kPropertySize);
    renderFrame(Executable(subject.program, {.findFaults = true}), subject.bindings, {.threads = 1}, frame,
                {.makeObserver = [&] { return &first; }});
    return first.text;
  });
}

}  // namespace fragstep::testing
