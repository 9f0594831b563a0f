#include <fmt/format.h>

#include <algorithm>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/history_plot.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// Every write to the followed variable, as a table and a plot.
class HistoryPanel : public Panel {
 public:
  HistoryPanel() : Panel("History", Topic::Cause) {}

  void draw(Workbench& bench) override {
    const DebugSession* session = sessionOrHint(bench, "follow a variable through its run");
    if (session == nullptr) return;
    const std::optional<VariablePart> part =
        bench.view.followed ? bench.view.followed->partIn(session->trace()) : std::nullopt;
    if (!part) return emptyState("Click a variable to see every value that it takes.");
    const Model& model = model_.get({runKeyOf(*session), *part}, [&] {
      Model made{part->type, historyOf(session->trace(), session->cursor().lane(), *part)};
      made.series = seriesOf(made.history, made.type);
      return made;
    });
    const std::vector<HistoryEntry>& entries = model.history.entries;
    if (entries.empty()) return emptyState(fmt::format("This pixel never writes {}.", bench.view.followed->path()));
    const auto reached = std::partition_point(entries.begin(), entries.end(), [&](const HistoryEntry& entry) {
      return entry.position <= session->cursor().position();
    });
    std::optional<std::size_t> current;
    if (reached != entries.begin()) current = reached - entries.begin() - 1;

    drawTable(bench, *session, model, current);
    ImGui::SameLine();
    if (beginChild("plot", {}, false, ImGuiWindowFlags_NoScrollbar)) {
      drawHeader(bench, model);
      const PlotPointer pointer = drawHistoryPlot(model.series, current);
      if (pointer.write) {
        const HistoryEntry& entry = entries[*pointer.write];
        showTooltip(fmt::format("{}\nwrite {}, {}", formatValue(model.type, entry.words, bench.view.radix, 200),
                                grouped(*pointer.write + 1), placeText(session->trace(), entry.location)));
        if (pointer.chosen) goToWrite(bench, entry);
      }
    }
    ImGui::EndChild();
  }

 private:
  struct Model {
    ir::Type type;
    VariableHistory history;
    HistorySeries series;
  };

  static void goToWrite(Workbench& bench, const HistoryEntry& entry) {
    bench.move([position = entry.position](DebugSession& session) { session.cursor().seek(position); });
  }

  static void drawHeader(Workbench& bench, const Model& model) {
    if (iconButton("previous", Icon::Previous, "Previous change")) seekFollowedChange(bench, Heading::Backwards);
    ImGui::SameLine(0, 0);
    if (iconButton("next", Icon::Next, "Next change")) seekFollowedChange(bench, Heading::Forwards);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const auto& [entries, writes] = model.history;
    std::string text = bench.view.followed->path();
    if (!bench.view.followed->function().empty()) text += " in " + bench.view.followed->function();
    text += fmt::format(": {} write{}", grouped(writes), writes == 1 ? "" : "s");
    if (entries.size() < writes) text += fmt::format(", the first {} shown", grouped(entries.size()));
    if (model.type.slots() > 4) text += "; four components plotted";
    fittedLabel(text, palette().dimText);
  }

  void drawTable(Workbench& bench, const DebugSession& session, const Model& model,
                 std::optional<std::size_t> current) {
    const UseFace code(Face::Code);
    const std::vector<HistoryEntry>& entries = model.history.entries;
    if (!beginListTable("writes", 3, {ImGui::GetContentRegionAvail().x * 0.5F, 0})) return;
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed,
                            std::max(textSize(grouped(entries.size())).x, scaled(38)));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, 3);
    if (current && current != shown_) scrollToRow(*current + 1, tableRowHeight());
    shown_ = current;
    for (const char* title : {"Write", "Place", "Value"}) headerCell(title);
    forVisibleRows(entries.size(), [&](std::size_t row) {
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      if (listRow(row == current)) goToWrite(bench, entries[row]);
      NamedValue value{.type = model.type, .words = entries[row].words};
      if (entries[row].unset) value.unset.assign(value.words.size(), 1);
      if (ImGui::IsItemHovered()) {
        showTooltip(
            fmt::format("{}\n{}", lineText(session.trace(), entries[row].location), value.text(bench.view.radix)));
      }
      label(grouped(row + 1), palette().faintText);
      ImGui::TableNextColumn();
      fittedLabel(placeText(session.trace(), entries[row].location), palette().dimText);
      ImGui::TableNextColumn();
      drawValue(value, bench.view.radix, row > 0 && !entries[row].changed);
    });
    ImGui::EndTable();
  }

  Cached<std::pair<RunKey, VariablePart>, Model> model_;
  std::optional<std::size_t> shown_;
};

}  // namespace

std::unique_ptr<Panel> makeHistoryPanel() { return std::make_unique<HistoryPanel>(); }

}  // namespace fragstep
