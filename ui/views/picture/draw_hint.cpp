#include "ui/views/picture/draw_hint.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <vector>

#include "core/system/paths.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

std::string unsetInputsOf(const Player& player, PassRun run) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> names;
  for (const UniformInfo& uniform : player.uniforms(run, UniformDetail::WholeArrays)) {
    if (uniform.used && uniform.source == UniformInfo::Source::Zero) names.push_back(uniform.name);
  }
  for (const SamplerInfo& sampler : player.samplers(run.pass)) {
    if (sampler.used && !sampler.input) names.push_back(sampler.name);
  }
  if (names.size() > kMostNamed) {
    names[kMostNamed] = fmt::format("and {} more", names.size() - kMostNamed);
    names.resize(kMostNamed + 1);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

DrawHint::Offer DrawHint::offerFor(const Workbench& bench) {
  const std::shared_ptr<const Player>& player = bench.debugger.program().player();
  if (!player) return {};
  const PassRun run = bench.debugger.program().run();
  const CompiledPass& pass = player->pass(run.pass);
  if (isSuggested(bench, ProblemKind::WantsStandIns))
    return {.kind = Kind::StandIns, .unset = unsetInputsOf(*player, run)};
  if (pass.vertex || pass.inputs.empty()) return {};
  std::optional<std::string> beside = vertexShaderToOffer(bench);
  return {beside || isSuggested(bench, ProblemKind::WantsMesh) ? Kind::VertexShader : Kind::None, std::move(beside)};
}

bool DrawHint::draw(Workbench& bench) {
  const Offer& offer = offer_.get(bench.debugger.program().player(), [&] { return offerFor(bench); });
  if (offer.kind == Kind::None || dismissed_.contains(offer.kind)) return false;
  const bool mesh = offer.kind == Kind::VertexShader;
  const float side = ImGui::GetFrameHeight();
  const float room = ImGui::GetContentRegionAvail().x - side - 2 * ImGui::GetStyle().ItemSpacing.x;
  std::string action = "Use stand-ins";
  std::string tip = "Fill them with marked values, so that a lit object appears";
  if (mesh) {
    action = offer.vertexShader ? "Use " + fileNameOf(*offer.vertexShader) : "Put it on a mesh";
    tip = offer.vertexShader ? "Draw a mesh with " + *offer.vertexShader
                             : "Make a vertex shader that feeds this shader's inputs";
  }
  action = fitText(action, room * 0.55F);
  if (primaryButton(action.c_str())) {
    if (mesh) {
      changeDraw(bench, [](DrawInputs&) {});
    } else {
      bench.changeScene([](Scene& scene) { scene.inputs.standIns = true; });
    }
  }
  tooltip(tip);
  const float rest = room - ImGui::GetItemRectSize().x - ImGui::GetStyle().ItemSpacing.x;
  const std::string reason = mesh ? "This shader expects a mesh" : "Unset: " + offer.unset;
  ImGui::SameLine();
  label(fitText(reason, rest), palette().text);
  tooltip(reason);
  ImGui::SameLine(ImGui::GetWindowWidth() - side - scaled(4));
  if (iconButton("dismiss", Icon::Close, "Not now; the Mesh panel offers the same", palette().dimText))
    dismissed_.insert(offer.kind);
  return true;
}

}  // namespace fragstep
