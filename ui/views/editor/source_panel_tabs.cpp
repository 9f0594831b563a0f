#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/system/paths.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/source_panel_parts.h"

namespace fragstep {
namespace {

std::string tabTitle(Workspace& workspace, std::size_t index) {
  const auto leaf = [&](std::size_t of) { return fileNameOf(workspace.document(of).name()); };
  const std::string name = workspace.document(index).name();
  for (std::size_t other = 0; other < workspace.size(); ++other) {
    if (other != index && leaf(other) == leaf(index)) return appendPath(fileNameOf(folderOf(name)), leaf(index));
  }
  return leaf(index);
}

// An error in no open file counts on the first tab, so that the tabs add up to the total.
std::ptrdiff_t errorsOnTab(const Debugger& debugger, const Workspace& workspace, std::size_t index) {
  return std::ranges::count_if(debugger.program().problems(), [&](const Problem& problem) {
    return problem.severity == Severity::Error && workspace.find(problem.place.file).value_or(0) == index;
  });
}

}  // namespace

// For a clear or a copy, whose shaders are fragstep's, this is the program's last draw before it.
const Pass& SourcePanel::Parts::capturedDraw() const {
  const std::vector<Pass>& passes = debugger_.scene().code.passes;
  std::size_t pass = debugger_.program().player() ? inspectedRun(debugger_).pass : passes.size();
  pass = std::min(pass, passes.size() - 1);
  while (pass > 0 && isSupplied(passes[pass].source)) --pass;
  return passes[pass];
}

// A capture has dozens of shaders. Its tabs are those of one draw, and any that the user has business with.
std::vector<std::size_t> SourcePanel::Parts::documentsWithTabs() {
  const Pass* draw = debugger_.scene().capture ? &capturedDraw() : nullptr;
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < workspace_.size(); ++index) {
    const Document& document = workspace_.document(index);
    const std::string& name = document.name();
    if (draw == nullptr || name == current_ || name == draw->source.name ||
        (draw->vertex && draw->vertex->source && name == draw->vertex->source->name) || document.modified() ||
        hasNotice(document) || !document.home().path.empty() || errorsOnTab(debugger_, workspace_, index) > 0) {
      indices.push_back(index);
    }
  }
  return indices;
}

void SourcePanel::Parts::goToNextTab(bool back) {
  const std::vector<std::size_t> indices = documentsWithTabs();
  const auto place = static_cast<std::size_t>(std::ranges::find(indices, *workspace_.find(current_)) - indices.begin());
  current_ = workspace_.document(indices[(place + (back ? indices.size() - 1 : 1)) % indices.size()]).name();
}

void SourcePanel::Parts::drawTabs() {
  const std::vector<std::size_t> indices = documentsWithTabs();
  std::vector<TabLabel> tabs;
  int selected = 0;
  for (const std::size_t index : indices) {
    const Document& document = workspace_.document(index);
    if (document.name() == current_) selected = static_cast<int>(tabs.size());
    const std::ptrdiff_t errors = errorsOnTab(debugger_, workspace_, index);
    TabLabel& tab = tabs.emplace_back(TabLabel{fitText(tabTitle(workspace_, index), scaled(260))});
    tab.badge = fmt::format("{}{}{}", errors > 0 ? std::to_string(errors) : "", hasNotice(document) ? "!" : "",
                            document.modified() ? "•" : "");
    tab.badgeColour = errors > 0 ? palette().error : hasNotice(document) ? palette().warning : palette().accent;
  }
  if (const auto clicked = tabStrip("documents", tabs, selected))
    current_ = workspace_.document(indices[*clicked]).name();
}

}  // namespace fragstep
