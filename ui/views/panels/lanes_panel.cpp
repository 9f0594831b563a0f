#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/intrinsics/wording.h"
#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

std::pair<std::string, ImU32> laneMask(const Trace& trace, const LaneStatus& lane) {
  if (!lane.recorded) return {"not recorded", palette().faintText};
  if (!lane.active) return {"off after " + placeText(trace, lane.location), palette().warning};
  if (lane.branch)
    return {*lane.branch ? "on, condition true" : "on, condition false",
            *lane.branch ? palette().success : palette().accent};
  return {"on", palette().success};
}

// The quad's four pixels side by side, at the selected lane's moment.
class LanesPanel : public Panel {
 public:
  LanesPanel() : Panel("Lanes", Topic::Run) {}

  bool relevant(const Workbench& bench) const override { return hasInvocation(bench); }

  void draw(Workbench& bench) override {
    DebugSession* session = sessionOrHint(bench, "see it beside the other three of its 2x2 quad");
    if (session == nullptr) return;
    const Model& model = model_.get({bench.debugger.revision(), opened_}, [&] { return build(bench.debugger); });
    if (!beginListTable("lanes", kQuadLanes + 1)) return;
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, scaled(96));
    headerCell(session->cursor().invocation().isVertex() ? "Vertex" : "Pixel");
    for (int lane = 0; lane < kQuadLanes; ++lane) drawLaneHeader(bench, model.lanes[lane], lane);
    forVisibleRows(model.rows.size() + 1, [&](std::size_t row) {
      ImGui::TableNextRow();
      row == 0 ? drawMasks(*session, model) : drawValues(bench, model, model.rows[row - 1]);
    });
    ImGui::EndTable();
  }

 private:
  using LaneEvaluations = std::array<Evaluation, kQuadLanes>;

  struct Row {
    std::string expression;
    bool differentiable = false;
    bool derivative = false;
    bool isWatch = false;  // It may be slow, and must then hold up no other row.
  };
  struct Model {
    std::array<LaneStatus, kQuadLanes> lanes;
    std::vector<Row> rows;
  };

  // Watches come first, then the newest variables, which are the likeliest to matter.
  Model build(Debugger& debugger) {
    DebugSession& session = *debugger.session();
    values_.clear();
    Model model{session.inspector().lanes()};
    const auto add = [&](const std::string& expression, const ir::Type& type, bool isWatch) {
      const bool differentiable = session.run() != nullptr && !session.cursor().invocation().isVertex() &&
                                  (type.isScalar() || type.isVector()) && type.shape().scalar == ir::Scalar::Float;
      model.rows.push_back({expression, differentiable, false, isWatch});
      if (!differentiable || !opened_.contains(expression)) return;
      for (const char* function : {"dFdx", "dFdy"}) {
        model.rows.push_back(
            {fmt::format("{}({})", reworded(function, type.notation()), expression), false, true, isWatch});
      }
    };
    for (const Watch& watch : debugger.watches().values()) {
      if (watch.evaluation.value) add(watch.expression, watch.evaluation.value->type, true);
    }
    const std::vector<VariableGroup> groups = session.inspector().variables();
    using Kind = VariableGroup::Kind;
    for (const Kind kind : {Kind::Locals, Kind::Parameters, Kind::Outputs, Kind::Inputs, Kind::Globals}) {
      for (const VariableGroup& group : groups) {
        if (group.kind != kind) continue;
        std::for_each(group.values.rbegin(), group.values.rend(), [&](const NamedValue& value) {
          const bool constant = value.part && !session.trace().variables[value.part->variable].knownValue.empty();
          if (!constant) add(value.path, value.type, false);
        });
      }
    }
    return model;
  }

  static void drawLaneHeader(Workbench& bench, const LaneStatus& status, int lane) {
    ImGui::TableNextColumn();
    const bool selected = lane == bench.debugger.session()->cursor().lane();
    ImGui::PushID(lane);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable("##lane", selected) && status.recorded)
      bench.travel([lane](DebugSession& session) { session.cursor().selectLane(lane); });
    if (!selected && status.recorded) tooltip("Debug this lane");
    ImGui::PopID();
    drawText(ImGui::GetWindowDrawList(), start, selected ? palette().text : palette().accent,
             fmt::format("{}{}{}", laneName(bench.debugger.session()->trace(), lane), status.helper ? " helper" : "",
                         status.discarded ? " discards" : ""));
  }

  static void drawMasks(const DebugSession& session, const Model& model) {
    headerCell("Mask");
    for (const LaneStatus& lane : model.lanes) {
      ImGui::TableNextColumn();
      const auto [text, colour] = laneMask(session.trace(), lane);
      fittedLabel(text, colour);
    }
  }

  void drawValues(Workbench& bench, const Model& model, const Row& row) {
    const UseFace code(Face::Code);
    ImGui::TableNextColumn();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const bool open = opened_.contains(row.expression);
    if (ImGui::Selectable("##name") && row.differentiable) {
      bench.later([this, open, expression = row.expression] {
        open ? void(opened_.erase(expression)) : void(opened_.insert(expression));
      });
    }
    tooltip(row.differentiable ? row.expression + "\nClick for its derivatives" : row.expression);
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (row.differentiable) {
      drawIcon(list, open ? Icon::Expanded : Icon::Collapsed, start + ImVec2(scaled(3), ImGui::GetTextLineHeight() / 2),
               scaled(12), palette().faintText);
    }
    drawText(list, start + ImVec2(scaled(12), 0), row.derivative ? palette().syntax.builtin : palette().syntax.type,
             fitText(row.expression, ImGui::GetContentRegionAvail().x - scaled(12)));
    Task<LaneEvaluations>& task = values_[row.expression];
    if (!task.started()) {
      task = bench.debugger.sessionTasks().ask(
          row.isWatch ? "lanes of " + row.expression : "lanes",
          [text = row.expression](DebugSession& copy) { return copy.inspector().evaluateInLanes(text); });
    }
    const LaneEvaluations* values = task.result();
    for (int lane = 0; values != nullptr && lane < kQuadLanes; ++lane) {
      ImGui::TableNextColumn();
      const Evaluation& evaluation = (*values)[lane];
      if (!evaluation.value) {
        if (model.lanes[lane].recorded) fittedLabel(evaluation.error, palette().faintText);
        continue;
      }
      drawValueWithTip(*evaluation.value, bench.view.numbers(), !model.lanes[lane].active);
    }
  }

  std::set<std::string> opened_;
  Cached<std::pair<std::uint64_t, std::set<std::string>>, Model> model_;
  std::map<std::string, Task<LaneEvaluations>> values_;  // Cached for rows already shown.
};

}  // namespace

std::unique_ptr<Panel> makeLanesPanel() { return std::make_unique<LanesPanel>(); }

}  // namespace fragstep
