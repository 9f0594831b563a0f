#include <fmt/format.h>

#include <utility>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "app/commands/interface_listing.h"
#include "core/frontends/front_ends.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/load.h"

namespace fragstep {
namespace {

ExitStatus runCheck(const Arguments& arguments, Report& report) {
  Scene scene = sceneOf(arguments, report);
  Pass& last = scene.code.passes.back();
  const bool isLoneVertex = last.vertex && last.vertex->source && last.vertex->source->name == *arguments.file &&
                            last.source.name != *arguments.file;
  if (isLoneVertex) last.source = greyFragmentShader();
  const Player player = checkedPlayer(std::move(scene), arguments, report);
  const CompiledStage& image =
      player.compiled()->passes.back().stage(isLoneVertex ? ir::Stage::Vertex : ir::Stage::Fragment);
  const std::string language = frontEndOf(image.language).describe(*image.module);
  report.result()["language"] = language;
  report.result()["host"] = std::string(image.host->name);
  for (const CompiledPass& pass : player.compiled()->passes) report.result()["passes"].push_back(pass.name);

  std::string facts = language + (isLoneVertex ? ", vertex shader" : "");
  if (isLoneVertex) report.result()["stage"] = "vertex";
  if (image.host->name != "plain") facts += ", " + image.hostTitle;
  if (player.scene().code.passes.size() > 1) facts += fmt::format(", {} passes", player.scene().code.passes.size());
  report.print(fmt::format("{}: ok ({})\n", *arguments.file, facts));
  reportInterface(player, isLoneVertex, report);
  return ExitStatus::Done;
}

}  // namespace

const Command kCheckCommand{.name = "check",
                            .usage = "FILE",
                            .summary = "Compile only: report errors, and list uniforms, samplers, inputs and outputs",
                            .run = runCheck};

}  // namespace fragstep
