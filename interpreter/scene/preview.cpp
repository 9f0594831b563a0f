#include "interpreter/scene/preview.h"

#include <cstdint>
#include <exception>
#include <memory>
#include <utility>

#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/player.h"

namespace fragstep {
namespace {

constexpr std::uint64_t kPreviewSteps = 1'000'000;
constexpr std::size_t kPreviewCaptureBytes = 4 * limits::kMebibyte;
constexpr int kPreviewCubeSide = 32;
constexpr int kPreviewFrame = 24;  // A feedback shader has little to show in its first frames.

Preview playPreview(Scene scene, Size size, const std::stop_token& stop) {
  // A capture has only the size at which it was recorded.
  if (!scene.capture) scene.inputs.size = size;
  scene.inputs.cubeSide = kPreviewCubeSide;
  scene.view = {.target = scene.capture ? scene.capture->screen : ""};
  std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  if (!compiled->ok()) return {.problem = "Has errors"};
  const Player player(std::move(scene), std::move(compiled));
  PassRun run = player.chosen();
  if (player.hasHistory()) run.frame = kPreviewFrame;
  const CompiledPass& pass = player.pass(run.pass);
  return {player.render(run, {.run = {.threads = 1, .maxSteps = kPreviewSteps, .stop = stop}}), pass.alpha,
          pass.module->origin};
}

}  // namespace

Preview renderPreview(const std::string& location, Size size, const std::stop_token& stop) {
  if (!location.starts_with(kSamplePrefix) && !isRegularFile(location)) return {.problem = "Not found"};
  try {
    const FileKind kind = kindOfFile(location);
    if (kind == FileKind::Trace) return {.problem = "A trace"};
    if (kind == FileKind::Capture && readFileStart(location, kPreviewCaptureBytes).size() == kPreviewCaptureBytes)
      return {.problem = "A big capture"};
    return playPreview(loadScene(location), size, stop);
  } catch (const Cancelled&) {
    throw;
  } catch (const OutOfSteps&) {
    return {.problem = "Too slow to preview"};
  } catch (const std::exception&) {
    return {.problem = "Cannot be read"};
  }
}

}  // namespace fragstep
