#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <set>
#include <utility>

#include "interpreter/analysis/probe/histogram.h"
#include "interpreter/analysis/probe/line_choice.h"
#include "interpreter/analysis/probe/probe_picture.h"
#include "interpreter/analysis/probe/statement_sites.h"
#include "interpreter/debugger/line_map.h"
#include "interpreter/scene/pictures/picture.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/picture/picture_marks.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

constexpr std::size_t kProbeBins = 64;
constexpr int kThumbnailWidth = 160;
constexpr std::size_t kMostThumbnails = 100;

struct ProbeView {
  std::shared_ptr<const Probe> probe;
  ProbeSummary summary;
  ProbeLegend legend;
  Histogram histogram;
  ShadedFrame image;
};

std::shared_ptr<const ProbeView> viewOf(std::shared_ptr<const Probe> probe, const ProbeLook& look) {
  ProbeView view{.summary = summarise(*probe)};
  view.legend = legendOf(*probe, view.summary, look);
  view.histogram = histogramOf(*probe, view.legend, kProbeBins);
  if (!probe->origin.isVertex()) view.image = imageOf(paintProbe(*probe, view.legend));
  view.probe = std::move(probe);
  return std::make_shared<const ProbeView>(std::move(view));
}

AnalysedRun subjectOfProbe(const Player& player, const TextPlace& place, const AnalysisOptions& options) {
  const ChosenLine line = chooseLine(player, fmt::format("{}:@{}", place.file, place.line));
  return {player, line.run, options, line.stage};
}

using ProbeThumbnails = std::vector<std::pair<ProbeRequest, ShadedFrame>>;

// The result has its top row first.
ProbeThumbnails thumbnailsAround(const AnalysedRun& subject, const TextPlace& place, const AnalysisOptions& options) {
  std::vector<ProbeRequest> requests;
  for (Assignment& assignment : assignmentsAround(*subject.pass().module, place)) {
    if (requests.size() < kMostThumbnails)
      requests.push_back({std::move(assignment.place), std::move(assignment.target), {}});
  }
  ProbeThumbnails thumbnails;
  for (const Probe& probe : probeThumbnails(subject, requests, kThumbnailWidth, options)) {
    Frame frame = paintProbe(probe, legendOf(probe, summarise(probe), {}));
    frame.colours = pictureOf(frame, subject.pass().module->origin).pixels;
    thumbnails.emplace_back(probe.request, imageOf(frame));
  }
  return thumbnails;
}

class ProbePanel : public AnalysisPanel {
 public:
  explicit ProbePanel(SourcePanel& source) : AnalysisPanel("Probe", Topic::Cause, source) {}

  bool relevant(const Workbench& bench) const override {
    return bench.debugger.hasScene() && (!request_.expression.empty() || showsThumbnails_);
  }

  void draw(Workbench& bench) override {
    drawQuestion(bench);
    if (!view_) {
      if (job_.drawStatus()) return;
      return emptyState("Put the cursor on a line and type an expression, to see its value there in every pixel.");
    }
    const float top = ImGui::GetCursorScreenPos().y;
    if (beginChild("figures", {std::min(scaled(400), ImGui::GetContentRegionAvail().x), 0})) drawFigures(bench);
    ImGui::EndChild();
    const ImVec2 low(ImGui::GetItemRectMax().x + scaled(8), top + scaled(2));
    drawHistogram({low, ImGui::GetWindowPos() + ImGui::GetWindowSize() - ImVec2(scaled(10), scaled(4))});
  }

 private:
  void forget() override {
    inputs_ = {};
    view_.reset();
    if (std::exchange(thumbnailInputs_, {}).player) dropThumbnails();
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    if (const auto question = bench.requests.probeValue.take()) {
      probeAt(bench, {{question->place.file, question->place.line}, question->expression, {}});
    }
    thumbnailJob_.poll();
    if (!inputs.player) return;
    updateThumbnails(bench, inputs);
    if (!showing || request_.expression.empty()) return;
    if (inputs != inputs_ || request_ != asked_) {
      run(bench, inputs);
    } else if (view_ && !job_.busy() && look_ != painted_) {
      job_.start({}, [this, probe = view_->probe, look = painted_ = look_](const AnalysisOptions&) {
        return adopt(viewOf(probe, look));
      });
    }
    if (std::exchange(pixel_, bench.debugger.pixel()) != bench.debugger.pixel() && pixel_ && view_ &&
        !view_->probe->origin.isVertex())
      land(bench, *pixel_);
  }

  void probeAt(Workbench& bench, ProbeRequest request) {
    request_ = std::move(request);
    typed_ = request_.expression;
    look_.component.reset();
    linesOf_ = bench.debugger.program().player();
    inputs_ = {};
    bench.requests.showPanel.post(name());
  }

  void run(Workbench& bench, const AnalysisInputs& inputs) {
    const std::string* before = linesOf_ ? sourceTextOf(*linesOf_, request_.place.file) : nullptr;
    const std::string* after = sourceTextOf(*inputs.player, request_.place.file);
    if (after == nullptr) request_.expression.clear();
    if (before != nullptr && after != nullptr && *before != *after)
      request_.place.line = LineMap(*before, *after).map(request_.place.line);
    linesOf_ = inputs.player;
    inputs_ = inputs;
    asked_ = request_;
    pixel_ = bench.debugger.pixel();
    view_.reset();
    if (request_.expression.empty()) return job_.cancel();
    job_.start(bench.debugger.runOptions(),
               [this, inputs, request = request_, look = painted_ = look_](const AnalysisOptions& options) {
                 const AnalysedRun subject = subjectOfProbe(*inputs.player, request.place, options);
                 return adopt(viewOf(std::make_shared<const Probe>(probeFrame(subject, request, options)), look));
               });
  }

  AnalysisJob::Finish adopt(std::shared_ptr<const ProbeView> view) {
    return [this, view = std::move(view)] {
      view_ = view;
      if (!view->probe->origin.isVertex()) image_.upload(view->image);
    };
  }

  void land(Workbench& bench, Pixel pixel) {
    if (!pixel.within(view_->probe->size)) return;
    if (!view_->probe->origin.isVertex()) pixel_ = pixel;
    goToFoundStep(bench, [player = inputs_.player, probe = view_->probe, pixel](const AnalysisOptions& options) {
      const AnalysedRun subject = subjectOfProbe(*player, probe->request.place, options);
      const Invocation invocation =
          probe->origin.isVertex() ? probe->vertexAt(pixel) : subject.fragmentAt(pixel, options);
      return stepOfProbe(subject, probe->request, invocation, options);
    });
  }

  void updateThumbnails(Workbench& bench, const AnalysisInputs& inputs) {
    const DebugSession* session = bench.debugger.session();
    const std::vector<StackFrame> stack =
        showsThumbnails_ && session != nullptr ? session->inspector().stack() : std::vector<StackFrame>{};
    if (stack.empty() || session->cursor().invocation().isVertex()) {
      if (!showsThumbnails_ && std::exchange(thumbnailInputs_, {}).player) dropThumbnails();
      return;
    }
    const StackFrame& frame = stack[std::min(static_cast<std::size_t>(session->cursor().frame()), stack.size() - 1)];
    if (std::exchange(thumbnailFunction_, frame.function) == frame.function && inputs == thumbnailInputs_) return;
    thumbnailInputs_ = inputs;
    const TextPlace place = placeOf(session->trace().sources, frame.span);
    thumbnailJob_.start(bench.debugger.runOptions(), [this, &bench, inputs, place](const AnalysisOptions& options) {
      return [this, &bench, made = thumbnailsAround({*inputs.player, inputs.run, options}, place, options)] {
        showThumbnails(bench, made);
      };
    });
  }

  void dropThumbnails() {
    thumbnailJob_.cancel();
    annotate({});
  }

  // The textures are reused rather than freed, because this frame's draw list already refers to them.
  void showThumbnails(Workbench& bench, const ProbeThumbnails& made) {
    Annotations marks;
    thumbnails_.resize(std::max(thumbnails_.size(), made.size()));
    for (std::size_t i = 0; i < made.size(); ++i) {
      const auto& [request, image] = made[i];
      thumbnails_[i].upload(image);
      annotationAt(marks, *thumbnailInputs_.player, request.place.file, request.place.line).thumbnail = {
          thumbnails_[i].id(), static_cast<float>(image.size.width) / static_cast<float>(image.size.height),
          request.expression + " over the frame; click to probe it",
          [this, &bench, copy = request] { probeAt(bench, copy); }};
    }
    annotate(std::move(marks));
  }

  void drawQuestion(Workbench& bench) {
    const std::optional<SourceLine> caret = source_.caret();
    if (bench.requests.takeFocus(name())) {
      ImGui::SetKeyboardFocusHere();
      atCaret_ = true;
    }
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextItemWidth(room - scaled(room > scaled(640) ? 480 : 90));
    const bool entered = textField("expression", typed_, "An expression, such as length(p) or d < 0.0",
                                   ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const bool takesCaret = caret && (atCaret_ || request_.expression.empty());
    TextPlace place = takesCaret ? TextPlace{caret->file, caret->line} : request_.place;
    ImGui::SameLine();
    const bool moved = ImGui::Button(fmt::format("at line {}###line", place.line).c_str()) && caret;
    tooltip("Evaluated after this line's statement. Click to move it to the cursor's line.");
    if (moved) place = {caret->file, caret->line};
    if (entered || moved) {
      probeAt(bench, {place, typed_, request_.hit});
      atCaret_ = false;
    }

    Hit& hit = request_.hit;
    continueToolbar(scaled(270));
    toolbarLabel("Hit", palette().dimText);
    if (toggleButton("last", "Last", hit.kind == Hit::Kind::Last)) hit.kind = Hit::Kind::Last;
    ImGui::SameLine(0, 0);
    if (toggleButton("true", "First true", hit.kind == Hit::Kind::FirstTrue,
                     "For a bool: a breakpoint over the whole frame"))
      hit.kind = Hit::Kind::FirstTrue;
    ImGui::SameLine(0, 0);
    if (toggleButton("numbered", "Number", hit.kind == Hit::Kind::Numbered, "One turn of a loop, or one call"))
      hit.kind = Hit::Kind::Numbered;
    ImGui::SameLine();
    if (view_) mostHits_ = std::max<int>(static_cast<int>(view_->summary.mostHits), 1);
    int number = static_cast<int>(hit.number);
    ImGui::SetNextItemWidth(scaled(70));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, hit.kind == Hit::Kind::Numbered ? 1.0F : 0.45F);
    if (ImGui::SliderInt("##hit", &number, 1, mostHits_))
      hit = {Hit::Kind::Numbered, static_cast<std::uint32_t>(std::max(number, 1))};
    ImGui::PopStyleVar();
    continueToolbar(scaled(84));
    if (toggleButton("thumbnails", "Thumbnails", showsThumbnails_,
                     "A picture beside each assignment of the current function")) {
      showsThumbnails_ = !showsThumbnails_;
    }
  }

  void drawLookControls() {
    using enum ProbeLook::Range;
    toolbarLabel("Range", palette().dimText);
    for (const auto& [text, range] : {std::pair{"Auto", Automatic}, {"Signed", Signed}, {"Set", Fixed}}) {
      if (toggleButton(text, text, look_.range == range)) look_.range = range;
      ImGui::SameLine(0, 0);
    }
    const std::size_t slots = view_->probe->type.slots();
    ImGui::SameLine(0, scaled(8));
    if (look_.range == Fixed) {
      std::array ends{static_cast<float>(look_.fixed.low), static_cast<float>(look_.fixed.high)};
      ImGui::SetNextItemWidth(scaled(110));
      if (ImGui::DragFloat2("##ends", ends.data(), std::max(ends[1] - ends[0], 1e-6F) / 200, 0, 0, "%.3g",
                            ImGuiSliderFlags_NoRoundToFormat)) {
        look_.fixed = {ends[0], ends[1]};
      }
      ImGui::SameLine();
    }
    for (std::size_t component = 0; component < slots && slots > 1; ++component) {
      const std::string text = slots <= 4 ? std::string(1, "xyzw"[component]) : std::to_string(component);
      if (toggleButton(text.c_str(), text, look_.component == component, "Show only this component")) {
        look_.component = look_.component == component ? std::nullopt : std::optional(component);
      }
      ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
  }

  void drawFigures(Workbench& bench) {
    const ProbeSummary& summary = view_->summary;
    const Probe& probe = *view_->probe;
    drawLookControls();
    const UseFace code(Face::Code);
    const auto count = [&](const char* what, std::size_t pixels, std::optional<Pixel> first, ImU32 colour) {
      ImGui::PushID(what);
      if (listRow(false) && first) land(bench, *first);
      label(fmt::format("{:<8} {} {} ({}){}", what, grouped(pixels), probe.origin.isVertex() ? "vertices" : "px",
                        shareText(static_cast<double>(pixels), static_cast<double>(probe.size.pixels())),
                        first ? ", go to " + probe.nameOf(*first) : ""),
            colour);
      ImGui::PopID();
    };
    count("reached", summary.reached, {}, palette().text);
    if (probe.type.shape().scalar == ir::Scalar::Bool)
      return count("true", summary.isTrue, summary.firstTrue, palette().accent);
    if (summary.nan > 0) count("NaN", summary.nan, summary.firstNan, palette().nan);
    if (summary.infinite > 0) count("infinite", summary.infinite, {}, palette().infinite);
    for (const auto& [what, end] : {std::pair{"min     ", &ValueRange::low}, {"max     ", &ValueRange::high}}) {
      std::string text = what;
      for (const ValueRange& range : summary.extremes) text += fmt::format(" {:.6g}", range.*end);
      fittedLabel(text, palette().text);
    }
  }

  void drawHistogram(ImRect area) const {
    const float line = ImGui::GetTextLineHeight();
    const float floor = area.Max.y - line - scaled(10);
    if (floor <= area.Min.y || area.GetWidth() < scaled(80)) return;
    ImDrawList* list = ImGui::GetWindowDrawList();
    const Histogram& histogram = view_->histogram;
    const std::size_t bins = histogram.counts.size();
    const auto most = static_cast<float>(std::max<std::size_t>(std::ranges::max(histogram.counts), 1));
    const float width = area.GetWidth() / static_cast<float>(bins);
    for (std::size_t bin = 0; bin < bins; ++bin) {
      const std::size_t count = histogram.counts[bin];
      const float left = area.Min.x + width * static_cast<float>(bin);
      const float height = count == 0 ? 0 : std::max((floor - area.Min.y) * static_cast<float>(count) / most, 1.0F);
      list->AddRectFilled({left, floor - height}, {left + std::max(width - 1, 1.0F), floor},
                          faded(palette().accent, 0.8F));
      if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect({left, area.Min.y}, {left + width, floor})) {
        showTooltip(fmt::format("{}: {} values", histogram.label(bin), grouped(count)));
      }
    }
    drawColourBar({{area.Min.x, floor + scaled(2)}, {area.Max.x, floor + scaled(9)}}, view_->legend.scale);
    const auto drawTick = [&](const std::string& text, float centre) {
      const float textWidth = textSize(text).x;
      const float left = std::max(area.Min.x, std::min(area.Min.x + centre - textWidth / 2, area.Max.x - textWidth));
      drawText(list, {left, area.Max.y - line}, palette().dimText, text);
    };
    if (histogram.isWhole()) {
      for (const std::size_t bin : std::set<std::size_t>{0, bins / 2, bins - 1}) {
        drawTick(histogram.label(bin), width * (static_cast<float>(bin) + 0.5F));
      }
      return;
    }
    const ValueRange range = view_->legend.range;
    for (const float share : {0.0F, 0.5F, 1.0F}) {
      drawTick(fmt::format("{:.4g}", std::lerp(range.low, range.high, static_cast<double>(share))),
               area.GetWidth() * share);
    }
  }

  void drawOverlay(Workbench& bench, const Viewport& viewport) override {
    if (!view_ || view_->probe->origin.isVertex()) return;
    const Probe& probe = *view_->probe;
    std::string title = probe.request.expression;
    const std::optional<Pixel> hovered =
        viewport.area().Contains(ImGui::GetMousePos()) ? viewport.pixelAt(ImGui::GetMousePos()) : std::nullopt;
    if (const std::optional<Pixel> pixel = hovered ? hovered : bench.debugger.pixel();
        pixel && pixel->within(probe.size)) {
      const std::size_t index = probe.size.indexOf(*pixel);
      title += probe.reached(index) ? " = " + formatValue(probe.type, probe.wordsAt(index)) : " is not reached";
    }
    coverPicture(bench, viewport, image_, title);
  }

  std::string typed_;
  bool atCaret_ = false;
  ProbeRequest request_;
  std::shared_ptr<const Player> linesOf_;  // The compile that the request's line number refers to.
  ProbeRequest asked_;
  AnalysisInputs inputs_;
  ProbeLook look_;
  ProbeLook painted_;
  int mostHits_ = 1;
  std::optional<Pixel> pixel_;
  std::shared_ptr<const ProbeView> view_;
  GpuImage image_;

  bool showsThumbnails_ = false;
  AnalysisInputs thumbnailInputs_;
  ir::FunctionId thumbnailFunction_ = 0;
  std::deque<GpuImage> thumbnails_;
  AnalysisJob thumbnailJob_;
};

}  // namespace

std::unique_ptr<Panel> makeProbePanel(SourcePanel& source) { return std::make_unique<ProbePanel>(source); }

}  // namespace fragstep
