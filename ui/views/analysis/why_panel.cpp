#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "interpreter/analysis/why/why.h"
#include "interpreter/trace/replay/sample_footprint.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {
namespace {

constexpr Explanation::Bounds kOpenAtFirst{.depth = 6, .nodes = 12, .texels = 0};
constexpr std::size_t kMostIndents = 24;
constexpr float kLineTint = 0.15F;

void drawTintKey(ImU32 colour, std::string_view text, std::string_view tip) {
  continueToolbar(scaled(20) + textSize(text).x);
  ImGui::Dummy({scaled(14), ImGui::GetFrameHeight()});
  const ImVec2 inset(0, std::floor((ImGui::GetFrameHeight() - scaled(12)) / 2));
  const ImRect box(ImGui::GetItemRectMin() + inset, ImGui::GetItemRectMax() - inset);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(box.Min, box.Max, palette().source, scaled(2));
  list->AddRectFilled(box.Min, box.Max, faded(colour, kLineTint), scaled(2));
  list->AddRect(box.Min, box.Max, colour, scaled(2));
  ImGui::SameLine(0, scaled(4));
  ImGui::AlignTextToFramePadding();
  label(text, palette().dimText);
  tooltip(tip);
}

class WhyPanel : public AnalysisPanel {
 public:
  explicit WhyPanel(SourcePanel& source) : AnalysisPanel("Why", Topic::Cause, source) {}

  bool relevant(const Workbench& bench) const override { return bench.debugger.hasScene() && hasInvocation(bench); }

  void draw(Workbench& bench) override {
    if (!hasInvocation(bench)) return emptyState("Click a pixel to see the statements that made its colour.");
    if (!bench.debugger.invocation() && !bench.debugger.busy()) return emptyState("No shader ran for this pixel.");
    drawToolbar(bench);
    if (beginChild("tree") && explanation_) {
      if (std::exchange(scrollsToSelected_, false)) {
        scrollToRow(static_cast<std::size_t>(std::ranges::find(rows_, selected_) - rows_.begin()),
                    ImGui::GetTextLineHeightWithSpacing());
      }
      forVisibleRows(rows_.size(), [&](std::size_t row) { drawNode(bench, rows_[row]); });
    }
    ImGui::EndChild();
  }

 private:
  void forget() override {
    inputs_ = {};
    dispose(std::exchange(explanation_, nullptr));
    path_.clear();
    origin_.reset();
    selected_.reset();
    highlight(false);
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    const std::optional<Invocation> stepped = bench.debugger.invocation();
    if (!stepped && !bench.debugger.busy()) {
      bench.requests.explainValue.take();
      job_.cancel();
      forget();
    }
    if (inputs.player && stepped) {
      const PassRun run = bench.debugger.steppedRun();
      // Going to a node's step does not change the question.
      const auto isHere = [&](const StepPlace& place) { return place.run == run && place.invocation == *stepped; };
      if (inputs_.player && (!inputs.sameScene(inputs_) || !(isHere(asked_) || isHere(visited_) || isHere(left_)))) {
        job_.cancel();
        forget();
      }
      if (const auto question = bench.requests.explainValue.take()) {
        ask(bench, inputs, {run, *stepped}, *question);
      } else if (showing && !inputs_.player) {
        ask(bench, inputs, {run, *stepped}, {});
      }
    }
    highlight(showing && explanation_);
  }

  void ask(Workbench& bench, const AnalysisInputs& inputs, const StepPlace& place, const ValueQuestion& question) {
    forget();
    inputs_ = inputs;
    asked_ = visited_ = left_ = place;
    expression_ = question.expression;
    job_.start(bench.debugger.runOptions(), [this, &bench, inputs, place, target = targetOf(bench, question.expression),
                                             followsNan = question.followsNan](const AnalysisOptions& options) {
      auto explanation = std::make_shared<Explanation>(
          std::make_shared<const AnalysedRun>(*inputs.player, place.run, options, place.invocation.stage),
          place.invocation, target(), options);
      explanation->grow(kOpenAtFirst, options);
      return [this, &bench, explanation, followsNan] {
        closed_.clear();
        adopt(explanation);
        if (followsNan) followNan(bench);
      };
    });
  }

  // The job calls the result, since the expression may loop and its moment is found by reading the whole trace.
  static std::function<WhyTarget()> targetOf(Workbench& bench, const std::string& expression) {
    DebugSession* session = bench.debugger.session();
    if (expression.empty() || session == nullptr) return [] { return WhyTarget(); };
    return [expression, copy = std::make_shared<DebugSession>(session->cursor(), session->sharedRun())] {
      const Evaluation evaluation = copy->inspector().evaluate(expression);
      if (evaluation.value && evaluation.value->part)
        return targetAt(copy->trace(), copy->cursor().lane(), copy->cursor().position(), *evaluation.value->part);
      const CodePlace place = codePlaceOf(copy->cursor());
      return WhyTarget{.expression = ProbeRequest{{place.file, place.line},
                                                  expression,
                                                  {Hit::Kind::Numbered, static_cast<std::uint32_t>(place.hit + 1)}}};
    };
  }

  void adopt(std::shared_ptr<const Explanation> explanation) {
    explanation_ = std::move(explanation);
    highlight(false);
    listRows();
  }

  void listRows() {
    rows_.clear();
    for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
      rows_.push_back(waiting.back());
      waiting.pop_back();
      const std::vector<std::size_t>& operands = explanation_->nodes()[rows_.back()].operands;
      if (!closed_.contains(rows_.back())) waiting.insert(waiting.end(), operands.rbegin(), operands.rend());
    }
  }

  void highlight(bool wanted) {
    if (std::exchange(highlighted_, wanted) == wanted) return;
    Annotations marks;
    const auto tint = [&](const Explanation::Lines& linesByFile, ImU32 colour) {
      for (const auto& [file, lines] : linesByFile) {
        for (const int line : lines)
          annotationAt(marks, *inputs_.player, file, line).background = faded(colour, kLineTint);
      }
    };
    if (wanted) tint(explanation_->skippedLines(), palette().error);
    if (wanted) tint(explanation_->lines(), palette().accent);
    annotate(std::move(marks));
  }

  void visit(Workbench& bench, const StepPlace& place) {
    left_ = std::exchange(visited_, place);
    goToStep(bench, place);
  }

  void toggle(Workbench& bench, std::size_t index) {
    if (explanation_->nodes()[index].expanded) {
      if (closed_.erase(index) == 0) closed_.insert(index);
      return bench.later([this] {
        if (explanation_) listRows();
      });
    }
    job_.start(bench.debugger.runOptions(), [this, before = explanation_, index](const AnalysisOptions& options) {
      auto grown = std::make_shared<Explanation>(*before);
      grown->expand(index, options);
      return [this, grown] { adopt(grown); };
    });
  }

  void followNan(Workbench& bench) {
    job_.start(bench.debugger.runOptions(), [this, &bench, explanation = explanation_](const AnalysisOptions& options) {
      const auto opened = std::make_shared<Explanation>(*explanation);
      return [this, &bench, opened, origin = explanation->followNan(options), path = opened->openPathToNan(options)] {
        origin_ = origin;
        if (!origin) return bench.status.notify("No NaN or infinity goes into this value");
        path_ = path;
        for (const std::size_t node : path) closed_.erase(node);
        selected_ = path.back();
        scrollsToSelected_ = true;
        adopt(opened);
        visit(bench, origin->step);
      };
    });
  }

  void drawToolbar(Workbench& bench) {
    if (explanation_ && explanation_->involvesNan()) {
      if (primaryButton("Follow the NaN")) followNan(bench);
      tooltip("Go to the operation where the NaN or infinity in this value began");
      ImGui::SameLine();
    }
    const std::string result = asked_.invocation.isVertex() ? "the position" : "the colour";
    if (!expression_.empty() || !job_.error().empty()) {
      if (button("Explain " + result)) bench.requests.explain({});
      ImGui::SameLine();
    }
    if (job_.drawStatus()) return;
    ImGui::AlignTextToFramePadding();
    label(
        fitText(fmt::format("What made {} of {}", expression_.empty() ? result : expression_, asked_.invocation.text()),
                ImGui::GetContentRegionAvail().x),
        palette().text);
    tooltip("Click a row to go to its step. Right-click any variable to ask about it.");
    drawTintKey(palette().accent, "lines that mattered", "The source's lines that this value depends on");
    if (explanation_ && !explanation_->skippedLines().empty())
      drawTintKey(palette().error, "skipped",
                  "Assignments that a branch left out, and that would have changed a value");
    if (!origin_) return;
    fittedLabel(fmt::format("The {} begins at {}: {}{}", origin_->isNan ? "NaN" : "infinity",
                            shortPlace(*inputs_.player, origin_->place), origin_->text,
                            origin_->operands.empty() ? "" : ", which is " + origin_->operands),
                palette().nan);
  }

  std::string detailOf(const WhyNode& node) const {
    std::string detail = node.remark.empty() ? "" : fmt::format("({}) ", node.remark);
    detail += shortPlace(*inputs_.player, node.place) + (node.statement.empty() ? "" : ": " + node.statement);
    if (!node.writer.empty() || node.footprint)
      detail += ", from " + (node.writer.empty() ? summaryOf(*node.footprint) : node.writer);
    if (node.operandsLeftOut > 0) detail += fmt::format(" ({} more operands are left out)", node.operandsLeftOut);
    return detail;
  }

  void drawNode(Workbench& bench, std::size_t index) {
    using enum WhyNode::Kind;
    const WhyNode& node = explanation_->nodes()[index];
    const float side = ImGui::GetTextLineHeight();
    const ImVec2 corner =
        ImGui::GetCursorScreenPos() + ImVec2(static_cast<float>(std::min(node.depth, kMostIndents)) * scaled(14), 0);
    const bool isOpen = node.expanded && !closed_.contains(index);
    if (listRow(selected_ == index)) {
      const bool onArrow = !itemHasKeyboard() && ImGui::GetMousePos().x < corner.x + side;
      if (node.mayHaveOperands && (onArrow || node.place.file.empty())) {
        toggle(bench, index);
      } else if (!node.place.file.empty()) {
        selected_ = index;
        visit(bench, node.step);
      }
    }
    if (node.mayHaveOperands) {
      if (itemHasKeyboard() && takePress({isOpen ? GLFW_KEY_LEFT : GLFW_KEY_RIGHT})) toggle(bench, index);
      drawIcon(ImGui::GetWindowDrawList(), isOpen ? Icon::Expanded : Icon::Collapsed,
               corner + ImVec2(side, side) * 0.5F, scaled(12), palette().dimText);
    }
    if (std::ranges::count(path_, index) > 0) {
      const ImVec2 edge(ImGui::GetWindowPos().x, corner.y);
      ImGui::GetWindowDrawList()->AddRectFilled(edge, edge + ImVec2(scaled(2), side), palette().nan);
    }
    ImGui::SetCursorScreenPos(corner + ImVec2(side, 0));
    if (node.kind == Skipped) badge(node.value, palette().error);
    if (node.kind == Branch) label("because", palette().syntax.keyword);
    if (node.kind == Skipped || node.kind == Branch) ImGui::SameLine();
    const UseFace code(Face::Code);
    const float room = ImGui::GetContentRegionAvail().x;
    const char* verb = node.kind == Skipped ? "" : node.kind == Branch || node.kind == Discard ? " is" : " =";
    label(fitText(node.name + verb, room / 2));
    if (node.kind != Skipped) {
      ImGui::SameLine();
      label(fitText(node.value, room / 2), node.hasNan ? palette().nan : palette().syntax.number);
    }
    ImGui::SameLine(0, scaled(14));
    fittedLabel(detailOf(node), palette().dimText);
  }

  AnalysisInputs inputs_;
  StepPlace asked_;
  StepPlace visited_;
  StepPlace left_;          // The step just left; the debugger moves only after the frame is drawn.
  std::string expression_;  // Empty for the colour or the position.
  std::shared_ptr<const Explanation> explanation_;
  std::optional<NanOrigin> origin_;
  std::vector<std::size_t> rows_;
  std::set<std::size_t> closed_;
  std::optional<std::size_t> selected_;
  std::vector<std::size_t> path_;  // The nodes on the way to the NaN.
  bool scrollsToSelected_ = false;
  bool highlighted_ = false;
};

}  // namespace

std::unique_ptr<Panel> makeWhyPanel(SourcePanel& source) { return std::make_unique<WhyPanel>(source); }

}  // namespace fragstep
