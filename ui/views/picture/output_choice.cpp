#include "ui/views/picture/output_choice.h"

#include <algorithm>
#include <string>
#include <vector>

#include "interpreter/scene/output_choices.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {

bool offersOutputs(const Workbench& bench) {
  const Scene& scene = bench.debugger.scene();
  // Where the scene names targets, the outputs go to those.
  if (!bench.debugger.hasScene() || scene.code.passes.size() != 1 || !scene.inputs.targets.empty()) return false;
  // An edit may have removed the chosen output, and this is the way back.
  if (!scene.code.options.output.empty()) return true;
  const Player* player = bench.debugger.program().player().get();
  return player != nullptr &&
         std::ranges::count(player->pass(0).module->outputs, ir::Output::Role::Colour, &ir::Output::role) > 1;
}

void drawOutputChoice(Workbench& bench, float width) {
  const std::string& chosen = bench.debugger.scene().code.options.output;
  const auto title = [](const std::string& name) { return name.empty() ? "Result" : name; };
  const float frame = 2 * ImGui::GetStyle().FramePadding.x + scaled(14);
  if (!beginDropDown("output", fitText(title(chosen), width - frame), "The output that makes the picture")) return;
  const Player* player = bench.debugger.program().player().get();
  std::vector<std::string> names;
  if (player != nullptr) names = outputChoicesOf(*player->pass(0).module);
  names.emplace(names.begin());
  for (const std::string& name : names) {
    if (dropDownItem(title(name), name == chosen)) {
      bench.changeScene([name](Scene& scene) { scene.code.options.output = name; });
    }
  }
  ImGui::EndCombo();
}

}  // namespace fragstep
