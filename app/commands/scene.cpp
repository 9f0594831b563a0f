#include <array>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "core/system/write_file.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/load.h"

namespace fragstep {
namespace {

constexpr auto kSceneOptions = std::to_array<Option>({
    {"--out", "OUT", "The scene file to write (standard output)", "-o"},
    {"--pixel", "X,Y", "The pixel that the scene opens on"},
});

ExitStatus runScene(const Arguments& arguments, Report& report) {
  Scene scene = strictlyCheckedScene(arguments, report);
  scene.debugger.pixel = pixelOf(arguments, scene);
  // Updating a scene in place is the one case in which the output may be the input.
  const bool inPlace = !scene.path.empty() && arguments.text("--out") == scene.path;
  const std::optional<std::string> path = inPlace ? scene.path : outputPathOf(arguments, report);
  if (path && !isStandardOutput(*path)) {
    saveScene(scene, *path);
  } else {
    report.cedeStandardOutput();
    report.print(writeSceneJson(scene, ""));
  }
  return ExitStatus::Done;
}

}  // namespace

const Command kSceneCommand{.name = "scene",
                            .usage = "FILE [-o OUT]",
                            .summary = "Save FILE and the options as a scene",
                            .options = kSceneOptions,
                            .run = runScene};

}  // namespace fragstep
