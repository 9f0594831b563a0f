#include "tests/properties/harness/property.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <exception>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/ir/validator.h"
#include "interpreter/pipeline/render_frame.h"
#include "tests/support/catch.h"
#include "tests/support/seeds.h"

namespace fragstep::testing {
namespace {

struct Verdict {
  bool compiled = false;
  std::string problem;
};

std::uint32_t numberFromEnvironment(const char* name, std::uint32_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<std::uint32_t>(std::stoul(text));
}

Bindings initialBindings(const bytecode::Program& program) {
  Bindings bindings{.uniforms = std::vector<ir::Word>(program.uniformSlots)};
  for (ir::VariableId id = 0; id < program.variables.size(); ++id) {
    if (program.variables[id].storage != ir::Storage::Uniform) continue;
    std::ranges::copy(program.variables[id].knownValue, bindings.uniforms.begin() + program.uniformOffsets[id]);
  }
  return bindings;
}

Verdict judge(const std::string& source, const Property& property) {
  CompileResult result = compile({.files = {{.name = "random.frag", .text = source}}});
  if (!result.ok()) {
    const auto error = std::ranges::find(result.diagnostics.all(), Severity::Error, &Diagnostic::severity);
    return {false, formatDiagnostic(*error, result.module.sources)};
  }
  if (const auto problems = ir::validate(result.module); !problems.empty()) return {true, problems.front()};
  try {
    const auto program = bytecode::generate(std::make_shared<const ir::Module>(std::move(result.module)));
    return {true, property({source, program, initialBindings(*program)})};
  } catch (const std::exception& error) {
    return {true, std::string("exception: ") + error.what()};
  }
}

}  // namespace

Frame Subject::render(const LoweringOptions& options, int threads, MachineCode machineCode) const {
  Frame frame(kPropertySize);
  TileObserver idle;
  FrameHooks hooks;
  if (options.findFaults || options.observes) hooks.makeObserver = [&] { return &idle; };
  renderFrame(Executable(program, options), bindings, {.threads = threads, .machineCode = machineCode}, frame, hooks);
  return frame;
}

void checkProperty(Semantics semantics, std::uint32_t count, const Property& property) {
  const std::uint32_t first = numberFromEnvironment("FRAGSTEP_FIRST_SEED", 0);
  const std::uint32_t end = first + numberFromEnvironment("FRAGSTEP_SEEDS", seedsOf(count));
  for (std::uint32_t seed = first; seed < end; ++seed) {
    std::string source = randomProgram(seed, semantics);
    Verdict verdict = judge(source, property);
    if (verdict.compiled && !verdict.problem.empty()) {
      source = shrinkProgram(source, [&](const std::string& smaller) {
        Verdict again = judge(smaller, property);
        if (!again.compiled || again.problem.empty()) return false;
        verdict = std::move(again);
        return true;
      });
    }
    INFO((semantics == Semantics::Exact ? "exact" : "wild") << " seed " << seed << "\n" << source);
    INFO(verdict.problem);
    REQUIRE(verdict.problem.empty());
  }
}

std::string differenceOf(const Colour& expected, const Colour& found) {
  using Bits = std::array<ir::Word, 4>;
  if (std::bit_cast<Bits>(expected) == std::bit_cast<Bits>(found)) return {};
  return fmt::format("({}) should be ({})", fmt::join(found, ", "), fmt::join(expected, ", "));
}

std::string differenceOf(const Frame& expected, const Frame& found) {
  for (int y = 0; y < expected.size.height; ++y) {
    for (int x = 0; x < expected.size.width; ++x) {
      const std::string difference = differenceOf(expected.at({x, y}), found.at({x, y}));
      if (!difference.empty()) return fmt::format("pixel {},{}: {}", x, y, difference);
    }
  }
  return {};
}

}  // namespace fragstep::testing
