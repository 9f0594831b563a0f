#include <array>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "core/bytecode/listing.h"
#include "core/ir/printer.h"
#include "interpreter/scene/compile/pass_compiler.h"
#include "interpreter/scene/systems/users_pass.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {
namespace {

constexpr auto kDisasmOptions = std::to_array<Option>({
    {"--stage", "bytecode|ir|cfg", "Which form to list (bytecode); cfg is SPIR-V's graph, as Graphviz DOT"},
});

std::string listingOf(const std::string& stage, const Scene& scene, const Arguments& arguments, Report& report) {
  const std::size_t index = viewedPassOf(scene);
  if (stage == "cfg") {
    std::string graph = controlFlowGraphOf(codeToCompile(scene), index);
    if (graph.empty()) compileAndReport(scene, arguments, report);
    return graph;
  }
  const std::shared_ptr<const CompiledScene> compiled = compileAndReport(scene, arguments, report);
  const CompiledPass& pass = compiled->passes[index];
  return stage == "ir" ? ir::print(*pass.module) : bytecode::listing(*pass.program);
}

ExitStatus runDisasm(const Arguments& arguments, Report& report) {
  Scene scene = strictlyCheckedScene(arguments, report);
  showUsersPass(scene);
  if (scene.system && scene.system->failure) throw InputError(*scene.system->failure);
  const std::string stage = arguments.text("--stage", "bytecode");
  const std::string listing = listingOf(stage, scene, arguments, report);
  report.print(listing);
  report.result()["pass"] = scene.code.passes[viewedPassOf(scene)].name;
  report.result()["stage"] = stage;
  report.result()["listing"] = listing;
  return ExitStatus::Done;
}

}  // namespace

const Command kDisasmCommand{.name = "disasm",
                             .usage = "FILE",
                             .summary = "List the bytecode beside its source lines",
                             .options = kDisasmOptions,
                             .run = runDisasm};

}  // namespace fragstep
