#include <fmt/format.h>

#include <algorithm>

#include "core/bytecode/listing.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// The program's ops under their source lines, and the stack before the op that is about to run.
class BytecodePanel : public Panel {
 public:
  BytecodePanel() : Panel("Bytecode", Topic::Run) {}

  bool relevant(const Workbench& bench) const override {
    return bench.debugger.session() != nullptr && bench.debugger.session()->cursor().stop().op;
  }

  void draw(Workbench& bench) override {
    DebugSession* session = sessionOrHint(bench, "step through its bytecode");
    if (session == nullptr) return;
    if (session->run() == nullptr) return emptyState("A trace does not hold the bytecode. Open the shader to see it.");
    const std::shared_ptr<const bytecode::Program>& program = session->run()->program;
    const Listing* listing = listing_.get(program, [&] {
      return bench.debugger.tasks().start([program](const std::stop_token&) { return listingOf(*program); });
    });
    if (listing == nullptr) return emptyState("Listing the bytecode…");
    const std::optional<OpStep>* found = op_.get(momentOf(*session), [&] {
      return bench.debugger.sessionTasks().ask("ops", [](DebugSession& copy) -> std::optional<OpStep> {
        const std::size_t index = copy.ops().next();
        return index < copy.ops().ofStep().size() ? std::optional(copy.ops().ofStep()[index]) : std::nullopt;
      });
    });
    const std::optional<OpStep> op = found != nullptr ? *found : std::nullopt;
    if (beginChild("ops", {ImGui::GetContentRegionAvail().x * 0.48F, 0})) drawListing(bench, *session, *listing, op);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginGroup();
    if (iconButton("previous", Icon::StepBackInto, "Previous op"))
      bench.travel([](DebugSession& moved) { moved.ops().step(Heading::Backwards); });
    ImGui::SameLine(0, 0);
    if (iconButton("next", Icon::StepInto, "Next op", palette().accent))
      bench.travel([](DebugSession& moved) { moved.ops().step(); });
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    fittedLabel(found == nullptr ? "Running the quad again, up to this step…"
                : !op
                    ? "The run has ended."
                    : fmt::format("The stack before op {}{}", op->pc, op->stack.empty() ? " is empty." : ", top first"),
                palette().dimText);
    if (op) drawStack(bench, *session, *op);
    ImGui::EndGroup();
  }

 private:
  struct Row {
    std::uint32_t pc = 0;
    Location heading;  // Has a line if the row shows source rather than an op.
  };
  struct Listing {
    std::vector<Row> rows;
    std::vector<std::size_t> rowOfOp;
    std::vector<int> nesting;
  };

  static Listing listingOf(const bytecode::Program& program) {
    Listing listing{.nesting = bytecode::nestingOf(program)};
    const SourceSet& sources = program.module->sources;
    Location last;
    for (std::uint32_t pc = 0; pc < program.code.size(); ++pc) {
      const Location location = sources.locate(program.code[pc].span);
      if (location.line > 0 && !sources.file(location.file).hidden &&
          (location.line != last.line || location.file != last.file)) {
        listing.rows.push_back({pc, location});
        last = location;
      }
      listing.rowOfOp.push_back(listing.rows.size());
      listing.rows.push_back({pc});
    }
    return listing;
  }

  void drawListing(Workbench& bench, const DebugSession& session, const Listing& listing,
                   const std::optional<OpStep>& op) {
    const UseFace code(Face::Code);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(scaled(8), scaled(1)));
    if (op && bench.debugger.revision() != scrolledAt_)
      scrollToRow(listing.rowOfOp[op->pc], ImGui::GetTextLineHeightWithSpacing());
    if (op) scrolledAt_ = bench.debugger.revision();
    forVisibleRows(listing.rows.size(), [&](std::size_t index) {
      const Row& row = listing.rows[index];
      if (row.heading.line > 0) {
        return fittedLabel(fmt::format("{}: {}", row.heading.line, lineText(session.trace(), row.heading)),
                           palette().syntax.comment);
      }
      if (op && op->pc == row.pc) {
        const ImVec2 start = ImGui::GetCursorScreenPos();
        const float height = ImGui::GetTextLineHeight();
        ImDrawList* list = ImGui::GetWindowDrawList();
        list->AddRectFilled(start, start + ImVec2(ImGui::GetContentRegionAvail().x, height), palette().currentLine);
        drawIcon(list, Icon::Arrow, start + ImVec2(scaled(7), height / 2), scaled(13), palette().step);
      }
      label(fmt::format("{:>6}{:{}}", row.pc, "", std::min(listing.nesting[row.pc], 12)), palette().faintText);
      ImGui::SameLine();
      const std::string text = bytecode::describeInstruction(*session.run()->program, row.pc);
      fittedLabel(text, text.starts_with("trace_") ? palette().dimText : palette().text);
    });
    ImGui::PopStyleVar();
  }

  static void drawStack(const Workbench& bench, const DebugSession& session, const OpStep& op) {
    const UseFace code(Face::Code);
    if (!beginListTable("stack", kQuadLanes)) return;
    const auto runs = [&](int lane) { return ((op.lanes >> lane) & 1) != 0; };
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      ImGui::TableNextColumn();
      fittedLabel(laneName(session.trace(), lane) + (runs(lane) ? "" : " off"),
                  lane == session.cursor().lane() ? palette().accent : palette().dimText);
    }
    forVisibleRows(op.stack.size(), [&](std::size_t row) {
      const StackEntry& entry = op.stack[op.stack.size() - 1 - row];
      ImGui::TableNextRow();
      for (int lane = 0; lane < kQuadLanes; ++lane) {
        ImGui::TableNextColumn();
        if (!runs(lane)) continue;
        const NamedValue value{.type = ir::Type::scalar(entry.scalar), .words = {entry.words[lane]}};
        drawValue(value, bench.view.numbers());
        tooltip(value.text(bench.view.radix));
      }
    });
    ImGui::EndTable();
  }

  Awaited<std::shared_ptr<const bytecode::Program>, Listing> listing_;
  Awaited<MomentKey, std::optional<OpStep>> op_;
  std::uint64_t scrolledAt_ = 0;
};

}  // namespace

std::unique_ptr<Panel> makeBytecodePanel() { return std::make_unique<BytecodePanel>(); }

}  // namespace fragstep
