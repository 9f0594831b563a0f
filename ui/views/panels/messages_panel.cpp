#include <fmt/format.h>

#include <algorithm>

#include "ui/model/remedies.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"

namespace fragstep {
namespace {

ImU32 severityColour(Severity severity) {
  return severity == Severity::Error ? palette().error
                                     : (severity == Severity::Warning ? palette().warning : palette().dimText);
}

std::vector<Problem> gatherMessages(const Debugger& debugger) {
  std::vector<Problem> messages = debugger.program().problems();
  if (debugger.session() != nullptr && !debugger.session()->trace().notice.empty()) {
    messages.push_back(debugger.session()->trace().notice.warning(windowRemedy));
  }
  messages.insert(messages.end(), debugger.scene().notes.begin(), debugger.scene().notes.end());
  return messages;
}

Severity worstSeverity(const std::vector<Problem>& messages) {
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    if (std::ranges::find(messages, severity, &Problem::severity) != messages.end()) return severity;
  }
  return Severity::Note;
}

class MessagesPanel : public Panel {
 public:
  MessagesPanel() : Panel("Messages", Topic::Faults) {}

  bool relevant(const Workbench& bench) const override { return !gatherMessages(bench.debugger).empty(); }

  TabLabel tab(const Workbench& bench) const override {
    const std::vector<Problem> messages = gatherMessages(bench.debugger);
    // A red number counts errors only, as on the files' tabs and in the status bar.
    const Severity worst = worstSeverity(messages);
    return {name(), std::to_string(std::ranges::count(messages, worst, &Problem::severity)), severityColour(worst)};
  }

  void draw(Workbench& bench) override {
    const std::vector<Problem> messages = gatherMessages(bench.debugger);

    forVisibleRows(messages.size(), [&](std::size_t row) {
      const Problem& message = messages[row];
      const Place& at = message.place;
      const std::string text =
          at.isEditable() ? wordedMessage(message, windowRemedy) : placedMessage(message, windowRemedy);
      const std::string place =
          at.isEditable() ? fmt::format("{}:{}:{}", shortFileName(at.file), at.line, at.column) : "";
      if (listRow(false) && at.isEditable()) bench.requests.revealPlace.post({at.file, at.line, at.column});
      if (beginItemMenu("menu")) {
        if (ImGui::MenuItem("Copy")) bench.copy(place.empty() ? text : place + ": " + text);
        ImGui::EndPopup();
      }
      badge(nameOf(message.severity), severityColour(message.severity));
      ImGui::SameLine();
      if (!place.empty()) {
        label(place, palette().dimText);
        ImGui::SameLine();
      }
      fittedLabel(text, palette().text);
    });
  }
};

}  // namespace

std::unique_ptr<Panel> makeMessagesPanel() { return std::make_unique<MessagesPanel>(); }

}  // namespace fragstep
