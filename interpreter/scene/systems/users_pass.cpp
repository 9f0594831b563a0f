#include "interpreter/scene/systems/users_pass.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "interpreter/scene/systems/system_plan.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {

std::optional<std::size_t> usersPassBehind(const Scene& scene) {
  const std::vector<Pass>& passes = scene.code.passes;
  const auto isPlayers = [](const Pass& pass) { return isSupplied(pass.source); };
  if (!scene.system || std::ranges::none_of(passes, isPlayers)) return std::nullopt;
  const TargetPlan plan(scene);
  const std::size_t shown = plan.passShownBy(scene);
  if (!isPlayers(passes[shown])) return std::nullopt;

  for (std::size_t pass = shown;;) {
    const TextureInput* read = suppliedTextureOf(scene, pass, "picture");
    if (read == nullptr) break;
    const auto writer = std::ranges::find(passes, plan.system()->pastSkippedPasses(*read).name, &Pass::name);
    const auto earlier = static_cast<std::size_t>(writer - passes.begin());
    if (earlier >= pass) break;
    if (!isPlayers(*writer)) return earlier;
    pass = earlier;
  }
  // The user's passes work on another plane, or are all skipped.
  std::optional<std::size_t> last;
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    if (!isPlayers(passes[pass]) && (!last || plan.skips(*last) || !plan.skips(pass))) last = pass;
  }
  return last;
}

std::optional<Problem> showUsersPass(Scene& scene) {
  if (!scene.view.pass.empty() || !scene.view.target.empty()) return std::nullopt;
  const std::optional<std::size_t> pass = usersPassBehind(scene);
  if (!pass) return std::nullopt;
  scene.view.pass = scene.code.passes[*pass].name;
  const Size size = sizeOfPass(scene, *pass);
  return Problem{.severity = Severity::Note,
                 .message = fmt::format("the player finishes the picture by itself, so this is about the pass '{}', "
                                        "and pixels are those of its {}x{}",
                                        scene.view.pass, size.width, size.height)};
}

Pixel showPassAt(Scene& scene, std::size_t pass, Pixel pixel, bool turnsOver) {
  const TargetPlan plan(scene);
  const Size from = plan.sizeOf(plan.passShownBy(scene));
  const Size to = plan.sizeOf(pass);
  scene.view.pass = scene.code.passes[pass].name;
  scene.view.target.clear();
  const auto moved = [](int place, int before, int after) {
    return static_cast<int>(std::clamp((place + 0.5) * after / before, 0.0, after - 1.0));
  };
  return {moved(pixel.x, from.width, to.width),
          moved(turnsOver ? from.height - 1 - pixel.y : pixel.y, from.height, to.height)};
}

}  // namespace fragstep
