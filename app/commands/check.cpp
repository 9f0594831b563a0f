#include <fmt/format.h>

#include <array>
#include <utility>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "app/commands/interface_listing.h"
#include "app/commands/many_files.h"
#include "core/frontends/front_ends.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/systems/users_pass.h"

namespace fragstep {
namespace {

constexpr auto kCheckOptions = std::to_array<Option>({kFormatOption, kExcludeOption});

bool opensLoneVertex(const Scene& scene, const Arguments& arguments) {
  const Pass& last = scene.code.passes.back();
  return !scene.system && last.vertex && last.vertex->source && last.vertex->source->name == *arguments.file &&
         last.source.name != *arguments.file;
}

void leaveOutFragmentBeside(Scene& scene, const Arguments& arguments) {
  if (opensLoneVertex(scene, arguments)) scene.code.passes.back().source = greyFragmentShader();
}

ExitStatus checkFile(OpenedFile file, Report& report) {
  // Nearly every shader of a repository has such notes, and they would bury the errors.
  if (file.isOneOfMany) report.hideNotesOnInputs();
  const bool isLoneVertex = opensLoneVertex(file.scene, file.arguments);
  const Player player = checkedPlayer(std::move(file.scene), file.compiled, file.arguments, report);
  const std::size_t last = player.scene().system ? usersPassBehind(player.scene()).value_or(player.chosen().pass)
                                                 : player.compiled()->passes.size() - 1;
  const CompiledStage& image = player.pass(last).stage(isLoneVertex ? ir::Stage::Vertex : ir::Stage::Fragment);
  const std::string language = frontEndOf(image.language).describe(*image.module);
  report.result()["language"] = language;
  report.result()["host"] = std::string(image.host->name);
  for (const CompiledPass& pass : player.compiled()->passes) report.result()["passes"].push_back(pass.name);

  std::string facts = language + (isLoneVertex ? ", vertex shader" : "");
  if (isLoneVertex) report.result()["stage"] = "vertex";
  if (image.host->name != "plain") facts += ", " + image.hostTitle;
  if (player.scene().code.passes.size() > 1) facts += fmt::format(", {} passes", player.scene().code.passes.size());
  if (const StringChoice strings = chosenStringsOf(player.scene()); strings != StringChoice{}) {
    if (!strings.fragment.empty()) report.result()["shader"] = strings.fragment;
    if (!strings.vertex.empty()) report.result()["vertex_shader"] = strings.vertex;
    const bool isPair = !strings.fragment.empty() && !strings.vertex.empty() && strings.fragment != strings.vertex;
    if (!file.isOneOfMany) facts += ", " + (strings.fragment.empty() ? strings.vertex : strings.fragment);
    if (isPair) facts += ", with " + strings.vertex;
  }
  report.print(fmt::format("{}: ok ({})\n", file.title, facts));
  if (!file.isOneOfMany || report.wantsJson()) reportInterface(player, isLoneVertex, report);
  return ExitStatus::Done;
}

ExitStatus runCheck(const Arguments& arguments, Report& report) {
  return runOnFiles(arguments, report, {leaveOutFragmentBeside, checkFile});
}

}  // namespace

const Command kCheckCommand{.name = "check",
                            .usage = "FILE|FOLDER...",
                            .summary = "Compile only: report errors, and list uniforms, samplers, inputs and outputs",
                            .file = FileArgument::Several,
                            .options = kCheckOptions,
                            .run = runCheck};

}  // namespace fragstep
