#include <fmt/format.h>

#include <algorithm>

#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"

namespace fragstep {
namespace {

ImU32 severityColour(Severity severity) {
  return severity == Severity::Error ? palette().error
                                     : (severity == Severity::Warning ? palette().warning : palette().dimText);
}

std::vector<SourceProblem> gatherMessages(const Debugger& debugger) {
  std::vector<SourceProblem> messages = debugger.problems();
  const auto add = [&](Severity severity, const std::string& text) {
    const auto same = [&](const SourceProblem& message) { return text.ends_with(message.message); };
    if (!text.empty() && std::none_of(messages.begin(), messages.end(), same))
      messages.push_back({.severity = severity, .message = text});
  };
  if (!debugger.compiled() || debugger.compiled()->ok()) add(Severity::Error, debugger.error());
  add(Severity::Error, debugger.picture().error);
  if (debugger.session() != nullptr) add(Severity::Warning, debugger.session()->trace().notice);
  for (const std::string& note : debugger.scene().notes) add(Severity::Note, note);
  return messages;
}

class MessagesPanel : public Panel {
 public:
  MessagesPanel() : Panel("Messages", Pane::Bottom) {}

  bool relevant(const Workbench& bench) const override { return !gatherMessages(bench.debugger).empty(); }

  TabLabel tab(const Workbench& bench) const override {
    const std::vector<SourceProblem> messages = gatherMessages(bench.debugger);

    Severity worst = Severity::Note;
    for (const SourceProblem& message : messages) worst = std::max(worst, message.severity);
    return {name(), std::to_string(messages.size()), severityColour(worst)};
  }

  void draw(Workbench& bench) override {
    const std::vector<SourceProblem> messages = gatherMessages(bench.debugger);

    forVisibleRows(messages.size(), [&](std::size_t row) {
      const SourceProblem& message = messages[row];
      const std::string place =
          message.line > 0 ? fmt::format("{}:{}:{}", shortFileName(message.file), message.line, message.column) : "";
      if (listRow(false) && message.line > 0) bench.placeToReveal = {message.file, message.line, message.column};
      if (ImGui::BeginPopupContextItem("menu")) {
        if (ImGui::MenuItem("Copy")) bench.copy(place.empty() ? message.message : place + ": " + message.message);
        ImGui::EndPopup();
      }
      badge(nameOf(message.severity), severityColour(message.severity));
      ImGui::SameLine();
      if (!place.empty()) {
        label(place, palette().dimText);
        ImGui::SameLine();
      }
      fittedLabel(message.message, palette().text);
    });
  }
};

}  // namespace

std::unique_ptr<Panel> makeMessagesPanel() { return std::make_unique<MessagesPanel>(); }

}  // namespace fragstep
