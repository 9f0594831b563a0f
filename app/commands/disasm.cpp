#include <array>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "core/bytecode/listing.h"
#include "core/ir/printer.h"

namespace fragstep {
namespace {

constexpr auto kDisasmOptions = std::to_array<Option>({
    {"--stage", "bytecode|ir", "Which form of the program to list (bytecode)"},
});

ExitStatus runDisasm(const Arguments& arguments, Report& report) {
  const Scene scene = sceneOf(arguments, report);
  const std::shared_ptr<const CompiledScene> compiled = compileAndReport(scene, arguments, report);
  const CompiledPass& pass = compiled->passes[passIndex(scene, scene.pass)];
  const std::string stage = arguments.text("--stage", "bytecode");
  const std::string listing = stage == "ir" ? ir::print(*pass.module) : bytecode::listing(*pass.program);
  report.print(listing);
  report.result()["pass"] = pass.name;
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
