#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "interpreter/analysis/why/why.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {
namespace {

constexpr Explanation::Bounds kOpenAtFirst{.depth = 6, .nodes = 8, .texels = 0};
constexpr std::size_t kMostIndents = 24;

class WhyPanel : public AnalysisPanel {
 public:
  explicit WhyPanel(SourcePanel& source) : AnalysisPanel("Why", Topic::Cause, source) {}

  void draw(Workbench& bench) override {
    if (!bench.debugger.pixel()) return emptyState("Click a pixel to see the statements that made its colour.");
    drawToolbar(bench);
    if (beginChild("tree") && explanation_)
      forVisibleRows(rows_.size(), [&](std::size_t row) { drawNode(bench, rows_[row]); });
    ImGui::EndChild();
  }

 private:
  void forget() override {
    inputs_ = {};
    explanation_.reset();
    origin_.reset();
    selected_.reset();
    highlight(false);
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    const std::optional<Pixel> pixel = bench.debugger.pixel();
    if (!pixel) bench.requests.explainValue.take();
    if (inputs.player && pixel) {
      // Going to a node's step does not change the question.
      const auto isHere = [&](const StepPlace& place) { return place.run == inputs.run && place.pixel == *pixel; };
      if (inputs_.player && (!inputs.sameScene(inputs_) || !(isHere(asked_) || isHere(visited_) || isHere(left_)))) {
        job_.cancel();
        forget();
      }
      if (const auto question = bench.requests.explainValue.take()) {
        ask(bench, inputs, *pixel, *question);
      } else if (showing && !inputs_.player) {
        ask(bench, inputs, *pixel, {});
      }
    }
    highlight(showing && explanation_);
  }

  void ask(Workbench& bench, const AnalysisInputs& inputs, Pixel pixel, const ValueQuestion& question) {
    forget();
    inputs_ = inputs;
    asked_ = visited_ = left_ = {inputs.run, pixel};
    title_ = question.expression.empty() ? "the colour" : question.expression;
    job_.start(bench.debugger.runOptions(), [this, &bench, inputs, pixel, target = targetOf(bench, question.expression),
                                             followsNan = question.followsNan](const AnalysisOptions& options) {
      auto explanation = std::make_shared<Explanation>(
          std::make_shared<const AnalysedRun>(*inputs.player, inputs.run, options), pixel, target, options);
      explanation->grow(kOpenAtFirst, options);
      return [this, &bench, explanation, followsNan] {
        closed_.clear();
        adopt(explanation);
        if (followsNan) followNan(bench);
      };
    });
  }

  static WhyTarget targetOf(Workbench& bench, const std::string& expression) {
    DebugSession* session = bench.debugger.session();
    if (expression.empty() || session == nullptr) return {};
    const Evaluation evaluation = session->inspector().evaluate(expression);
    if (evaluation.value && evaluation.value->part)
      return targetAt(session->trace(), session->cursor().lane(), session->cursor().position(),
                      *evaluation.value->part);
    const CodePlace place = codePlaceOf(session->cursor());
    return {.expression = ProbeRequest{{place.file, place.line},
                                       expression,
                                       {Hit::Kind::Numbered, static_cast<std::uint32_t>(place.hit + 1)}}};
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
    for (const auto& [file, lines] : wanted ? explanation_->lines() : Explanation::Lines{}) {
      for (const int line : lines)
        annotationAt(marks, *inputs_.player, file, line).background = faded(palette().accent, 0.13F);
    }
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
      return [this, &bench, origin = explanation->followNan(options)] {
        origin_ = origin;
        if (!origin) return bench.status.notify("No NaN or infinity goes into this value");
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
    if (title_ != "the colour" || !job_.error().empty()) {
      if (ImGui::Button("Explain the colour")) bench.requests.explain({});
      ImGui::SameLine();
    }
    if (job_.drawStatus()) return;
    ImGui::AlignTextToFramePadding();
    if (origin_) {
      return fittedLabel(fmt::format("The {} begins at {}: {}{}", origin_->isNan ? "NaN" : "infinity",
                                     shortPlace(*inputs_.player, origin_->place), origin_->text,
                                     origin_->operands.empty() ? "" : ", which is " + origin_->operands),
                         palette().nan);
    }
    fittedLabel(
        fmt::format("What made {} of pixel {}. Click a row to go to its step; right-click a variable to ask about it.",
                    title_, pixelText(asked_.pixel)),
        palette().dimText);
  }

  void drawNode(Workbench& bench, std::size_t index) {
    const UseFace code(Face::Code);
    using enum WhyNode::Kind;
    const WhyNode& node = explanation_->nodes()[index];
    const float side = ImGui::GetTextLineHeight();
    const ImVec2 corner =
        ImGui::GetCursorScreenPos() + ImVec2(static_cast<float>(std::min(node.depth, kMostIndents)) * scaled(14), 0);
    if (listRow(selected_ == index)) {
      if (node.mayHaveOperands && (ImGui::GetMousePos().x < corner.x + side || node.place.file.empty())) {
        toggle(bench, index);
      } else if (!node.place.file.empty()) {
        selected_ = index;
        visit(bench, node.step);
      }
    }
    if (node.mayHaveOperands) {
      const Icon icon = node.expanded && !closed_.contains(index) ? Icon::Expanded : Icon::Collapsed;
      drawIcon(ImGui::GetWindowDrawList(), icon, corner + ImVec2(side, side) * 0.5F, side, palette().dimText);
    }
    ImGui::SetCursorScreenPos(corner + ImVec2(side, 0));
    const bool isDecision = node.kind == Branch || node.kind == Discard || node.kind == Skipped;
    const float room = ImGui::GetContentRegionAvail().x;
    label(fitText(fmt::format("{}{} {}", node.kind == Branch ? "because " : "", node.name, isDecision ? "is" : "="),
                  room / 2),
          node.kind == Branch ? palette().syntax.keyword : palette().text);
    ImGui::SameLine();
    label(fitText(node.value, room / 2), node.hasNan ? palette().nan : palette().syntax.number);
    ImGui::SameLine(0, scaled(14));
    std::string detail =
        node.kind == Uniform || node.kind == Input || node.kind == Unset ? fmt::format("({}) ", nameOf(node.kind)) : "";
    detail += shortPlace(*inputs_.player, node.place) + (node.statement.empty() ? "" : ": " + node.statement);
    if (!node.writer.empty()) detail += ", from " + node.writer;
    if (node.operandsLeftOut > 0) detail += fmt::format(" ({} more operands are left out)", node.operandsLeftOut);
    fittedLabel(detail, palette().dimText);
  }

  AnalysisInputs inputs_;
  StepPlace asked_;
  StepPlace visited_;
  StepPlace left_;  // The step just left; the debugger moves only after the frame is drawn.
  std::string title_ = "the colour";
  std::shared_ptr<const Explanation> explanation_;
  std::optional<NanOrigin> origin_;
  std::vector<std::size_t> rows_;
  std::set<std::size_t> closed_;
  std::optional<std::size_t> selected_;
  bool highlighted_ = false;
};

}  // namespace

std::unique_ptr<Panel> makeWhyPanel(SourcePanel& source) { return std::make_unique<WhyPanel>(source); }

}  // namespace fragstep
