#include "ui/views/picture/orbit.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "interpreter/scene/meshes/camera_values.h"

namespace fragstep {
namespace {

bool followsCamera(const Player& player, PassRun run) {
  const std::shared_ptr<const Mesh> mesh = player.mesh(run.pass);
  if (!player.pass(run.pass).vertex || (mesh && mesh->inClipSpace)) return false;
  return std::ranges::any_of(player.uniforms(run, UniformDetail::WholeArrays), [](const UniformInfo& uniform) {
    const std::string_view name = std::string_view(uniform.name).substr(uniform.name.rfind('.') + 1);
    const CameraValue value = cameraValueOf(name, uniform.type);
    return uniform.used && uniform.source == UniformInfo::Source::Host && value &&
           value.kind != CameraValue::Kind::Model;
  });
}

}  // namespace

bool Orbit::matters(const Workbench& bench) {
  const std::shared_ptr<const Player>& player = bench.debugger.program().player();
  return matters_.get(player, [&] {
    if (!player || player->scene().capture) return false;
    PassRun run = bench.debugger.program().run();
    for (run.pass = 0; run.pass < player->compiled()->passes.size(); ++run.pass) {
      if (followsCamera(*player, run)) return true;
    }
    return false;
  });
}

Camera& Orbit::moved(const Workbench& bench) {
  if (!moved_) moved_ = bench.debugger.scene().inputs.camera;
  return *moved_;
}

void Orbit::drag(const Workbench& bench, const Viewport& viewport, ImVec2 distance, bool pans) {
  if (distance.x == 0 && distance.y == 0) return;
  const ImVec2 share = distance / std::max(std::min(viewport.bounds().GetWidth(), viewport.bounds().GetHeight()), 1.0F);
  Camera& camera = moved(bench);
  camera = pans ? panned(camera, -share.x, share.y) : orbited(camera, -share.x * 150, share.y * 150);
}

void Orbit::turnWheel(const Workbench& bench, float notches) {
  Camera& camera = moved(bench);
  camera = zoomed(camera, std::pow(0.88, notches));
}

void Orbit::update(Workbench& bench, bool dragging) {
  if (!moved_) return;
  const RenderedPicture picture = bench.debugger.picture();
  const bool shown = !bench.debugger.busy() && picture.player == bench.debugger.program().player();
  if (dragging && !shown && !picture.error && !bench.playback.playing()) return;
  bench.changeScene([camera = *std::exchange(moved_, std::nullopt)](Scene& scene) { scene.inputs.camera = camera; });
}

}  // namespace fragstep
