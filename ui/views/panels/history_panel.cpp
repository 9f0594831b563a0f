#include <fmt/format.h>

#include <algorithm>

#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/history_plot.h"
#include "ui/views/panels/paged_rows.h"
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

  bool relevant(const Workbench& bench) const override { return bench.view.followed && hasInvocation(bench); }

  void draw(Workbench& bench) override {
    const DebugSession* session = sessionOrHint(bench, "follow a variable through its run");
    if (session == nullptr) return;
    const std::optional<VariablePart> part =
        bench.view.followed ? bench.view.followed->partIn(session->trace()) : std::nullopt;
    if (!part) return emptyState("Click a variable to see every value that it takes.");
    key_ = {runKeyOf(*session), *part};
    const VariableHistory* history = history_.get(key_, [&] {
      return bench.debugger.sessionTasks().ask("history", [part = *part](DebugSession& copy) {
        return historyOf(copy.trace(), copy.cursor().lane(), part, copy.cursor().control().stop);
      });
    });
    const std::string& path = bench.view.followed->path();
    if (history == nullptr) return emptyState(fmt::format("Finding every write to {}…", path));
    if (history->positions.empty()) return emptyState(fmt::format("This run never writes {}.", path));
    std::optional<std::size_t> current;
    if (const std::size_t reached = countReached(history->positions, session->cursor().position()); reached > 0)
      current = reached - 1;
    range_.follow(history->positions.size(), current);

    drawToolbar(bench, *history);
    drawTable(bench, *session, *history, current);
    ImGui::SameLine();
    if (beginChild("plot", {}, false, ImGuiWindowFlags_NoScrollbar)) drawPlot(bench, *session, *history, current);
    ImGui::EndChild();
  }

 private:
  using Key = std::pair<RunKey, VariablePart>;

  static void goToWrite(Workbench& bench, Position position) {
    bench.move([position](DebugSession& session) { session.cursor().seek(position); });
  }

  Task<std::vector<HistoryEntry>> startEntries(Workbench& bench, const char* topic,
                                               std::span<const Position> positions) const {
    return bench.debugger.sessionTasks().ask(
        topic, [part = key_.second, wanted = std::vector(positions.begin(), positions.end())](DebugSession& copy) {
          Replay replay = copy.cursor().replay();
          std::vector<HistoryEntry> entries;
          entries.reserve(wanted.size());
          for (const Position position : wanted)
            entries.push_back(historyEntryAt(replay, copy.cursor().lane(), part, position));
          return entries;
        });
  }

  void drawToolbar(Workbench& bench, const VariableHistory& history) {
    if (iconButton("previous", Icon::Previous, "Previous change")) seekFollowedChange(bench, Heading::Backwards);
    ImGui::SameLine(0, 0);
    if (iconButton("next", Icon::Next, "Next change")) seekFollowedChange(bench, Heading::Forwards);
    ImGui::SameLine();
    range_.drawPicker();
    ImGui::AlignTextToFramePadding();
    codeLabel(fitText(bench.view.followed->path(), ImGui::GetContentRegionAvail().x / 3), palette().text);
    ImGui::SameLine();
    const std::size_t writes = history.positions.size();
    const std::string& function = bench.view.followed->function();
    fittedLabel(
        fmt::format("{}has {} write{}{}", function.empty() ? "" : "in " + function + " ", grouped(writes),
                    writes == 1 ? "" : "s", key_.second.type.slots() > 4 ? "; four components are plotted" : ""),
        palette().dimText);
  }

  void drawPlot(Workbench& bench, const DebugSession& session, const VariableHistory& history,
                std::optional<std::size_t> current) {
    const UseFace code(Face::Code);
    const PlotPointer pointer = drawHistoryPlot(history, current);
    if (!pointer.write) return;
    const std::vector<HistoryEntry>* entries = pointed_.get({key_, *pointer.write}, [&] {
      return startEntries(bench, "history plot", {&history.positions[*pointer.write], 1});
    });
    if (entries != nullptr) {
      showTooltip(fmt::format("{}\nwrite {}, {}", entries->front().value.text(bench.view.radix),
                              grouped(*pointer.write + 1), placeText(session.trace(), entries->front().location)));
    }
    if (pointer.chosen) goToWrite(bench, history.positions[*pointer.write]);
  }

  void drawTable(Workbench& bench, const DebugSession& session, const VariableHistory& history,
                 std::optional<std::size_t> current) {
    const std::span<const Position> positions = history.positions;
    if (!beginListTable("writes", 3, {ImGui::GetContentRegionAvail().x * 0.5F, 0})) return;
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, countColumnWidth(positions.size()));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, 3);
    range_.scrollToCurrent();
    for (const char* title : {"Write", "Place", "Value"}) headerCell(title);
    forVisibleRows(range_.count(), [&](std::size_t index) {
      const std::size_t row = range_.first() + index;
      const HistoryEntry* entry = entries_.get(key_, range_, row, [&](std::size_t first) {
        return startEntries(bench, "history",
                            positions.subspan(first, std::min(positions.size() - first, decltype(entries_)::kPage)));
      });
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      if (listRow(row == current)) goToWrite(bench, positions[row]);
      if (entry != nullptr && ImGui::IsItemHovered())
        showTooltip(
            fmt::format("{}\n{}", lineText(session.trace(), entry->location), entry->value.text(bench.view.radix)));
      numberLabel(grouped(row + 1), palette().faintText);
      if (entry == nullptr) return;
      ImGui::TableNextColumn();
      fittedLabel(placeText(session.trace(), entry->location), palette().dimText);
      ImGui::TableNextColumn();
      drawValue(entry->value, bench.view.numbers(), row > 0 && !history.changed[row]);
    });
    ImGui::EndTable();
  }

  Key key_;
  Awaited<Key, VariableHistory> history_;
  RowRange range_;
  RowPages<Key, HistoryEntry> entries_;
  Awaited<std::pair<Key, std::size_t>, std::vector<HistoryEntry>> pointed_;
};

}  // namespace

std::unique_ptr<Panel> makeHistoryPanel() { return std::make_unique<HistoryPanel>(); }

}  // namespace fragstep
