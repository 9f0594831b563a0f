#include <utility>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/editor/assist/expression_field.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

class WatchesPanel : public Panel {
 public:
  WatchesPanel() : Panel("Watches", Topic::Watches) {}

  void draw(Workbench& bench) override {
    if (bench.requests.takeFocus(name()) || std::exchange(focusField_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (field_.draw("expression", typed_, "Add an expression", bench.debugger)) {
      commit(bench);
    } else if (ImGui::IsItemDeactivated() && editing_) {
      editing_.reset();
      typed_.clear();
    }
    if (beginChild("rows")) drawRows(bench);
    ImGui::EndChild();
  }

 private:
  static void replace(Workbench& bench, std::size_t index, const std::string& expression) {
    bench.later([&bench, index, expression] {
      std::vector<std::string> watches = bench.debugger.watches().expressions();
      if (index >= watches.size()) return;
      watches[index] = expression;
      std::erase(watches, "");
      bench.debugger.watches().replace(std::move(watches));
    });
  }

  void commit(Workbench& bench) {
    if (typed_.find_first_not_of(' ') == std::string::npos) typed_.clear();
    // The box stays ready for the next expression. Enter in an empty box leaves it.
    focusField_ = !editing_ && !typed_.empty();
    if (editing_) {
      replace(bench, *editing_, typed_);
    } else if (!typed_.empty()) {
      bench.later([&bench, expression = typed_] { bench.debugger.watches().add(expression); });
    }
    typed_.clear();
    editing_.reset();
  }

  void edit(const ValueRow& row) {
    editing_ = row.owner;
    typed_ = row.value.name;
    focusField_ = true;
  }

  std::vector<ValueRow> build(Debugger& debugger) const {
    std::vector<ValueRow> rows;
    const std::vector<Watch>& watches = debugger.watches().values();
    for (int index = 0; index < std::ssize(watches); ++index) {
      const auto& [expression, evaluation, pending] = watches[index];
      NamedValue value = evaluation.value.value_or(NamedValue{});
      value.name = expression;
      value.parameter.reset();
      if (evaluation.value) {
        tree_.addValue(rows, expression, value, 0, index);
      } else {
        rows.push_back({.kind = ValueRow::Kind::Problem, .value = value, .note = evaluation.error, .owner = index});
      }
    }
    return rows;
  }

  void drawRows(Workbench& bench) {
    if (!bench.view.valuesWithheld.empty()) {
      for (const std::string& expression : bench.debugger.watches().expressions())
        fittedLabel(expression, palette().dimText);
      return;
    }
    const auto& rows = rows_.get({bench.debugger.revision(), tree_.revision()}, [&] { return build(bench.debugger); });
    const auto menu = [&](const ValueRow& row) {
      if (ImGui::MenuItem("Edit")) edit(row);
      if (ImGui::MenuItem("Remove")) replace(bench, row.owner, "");
      if (ImGui::MenuItem("Remove all")) bench.later([&bench] { bench.debugger.watches().replace({}); });
      if (row.kind == ValueRow::Kind::Value) ImGui::Separator();
    };
    if (rows.empty())
      return emptyState("Watch any expression, such as length(p) or a call to one of the shader's functions.");
    ValueColumns columns;
    columns.widenFor(rows);
    drawValueRows(
        bench, tree_, rows, columns,
        {menu, [&](const ValueRow& row) { edit(row); }, [&](const ValueRow& row) { replace(bench, row.owner, ""); }});
  }

  std::string typed_;
  ExpressionField field_;
  std::optional<std::size_t> editing_;
  bool focusField_ = false;
  ValueTree tree_;
  Cached<std::pair<std::uint64_t, std::uint64_t>, std::vector<ValueRow>> rows_;
};

}  // namespace

std::unique_ptr<Panel> makeWatchesPanel() { return std::make_unique<WatchesPanel>(); }

}  // namespace fragstep
