#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "interpreter/analysis/scan/scan.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/picture/picture_marks.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// A shader whose frame takes longer than this is scanned only when the tab is opened.
constexpr double kUnaskedScanSeconds = 0.5;
constexpr std::size_t kRingedPixels = 24;

class ProblemsPanel : public AnalysisPanel {
 public:
  explicit ProblemsPanel(SourcePanel& source) : AnalysisPanel("Problems", Topic::Faults, source) {}

  bool relevant(const Workbench& bench) const override { return bench.debugger.hasScene() && mayHaveFindings_; }

  TabLabel tab(const Workbench& /*bench*/) const override {
    const auto serious =
        std::ranges::count_if(listed_, [](const Finding* finding) { return finding->severity != Severity::Note; });
    if (serious == 0) return {name()};
    return {name(), std::to_string(serious), colourOfSeverity(listed_.front()->severity)};
  }

  void draw(Workbench& bench) override {
    if (bench.debugger.program().hasCompileErrors()) return emptyState("The shader has errors: see Messages.");
    drawToolbar(bench);
    if (scan_ && listed_.empty()) return emptyState("No NaN is born and nothing is undefined in this frame.");
    if (beginChild("findings"))
      forVisibleRows(listed_.size(), [&](std::size_t row) { drawFinding(bench, *listed_[row]); });
    ImGui::EndChild();
  }

 private:
  void forget() override {
    inputs_ = {};
    if (!std::exchange(scan_, nullptr)) return;
    listed_.clear();
    selected_ = nullptr;
    annotate({});
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    if (bench.requests.takeFocus(name())) wantsNext_ = true;
    // The last good program's findings would pass for errors in the text on show.
    if (bench.debugger.program().hasCompileErrors()) {
      job_.cancel();
      return forget();
    }
    if (!inputs.player) return;
    if (inputs_.player && (!inputs.sameScene(inputs_) || inputs.run.frame != inputs_.run.frame)) {
      job_.cancel();
      forget();
    }
    const RenderedPicture picture = bench.debugger.picture();
    const bool isQuick = picture.player == inputs.player && picture.exact && picture.progress >= 1 &&
                         picture.seconds < kUnaskedScanSeconds;
    if (!inputs_.player && picture.player == inputs.player && picture.seconds >= kUnaskedScanSeconds)
      mayHaveFindings_ = true;
    if (!inputs_.player && (showing || isQuick)) scan(bench, inputs);
    if (scan_ && std::exchange(wantsNext_, false) && !listed_.empty()) {
      const auto after = std::ranges::find(listed_, selected_);
      select(bench, after == listed_.end() || after + 1 == listed_.end() ? *listed_.front() : **(after + 1));
    }
  }

  void scan(Workbench& bench, const AnalysisInputs& inputs) {
    inputs_ = inputs;
    job_.start(bench.debugger.runOptions(), [this, &bench, player = inputs.player](const AnalysisOptions& options) {
      return [this, &bench, scan = std::make_shared<const Scan>(scanPasses(*player, {}, options))] {
        scan_ = scan;
        list(bench);
      };
    });
  }

  void list(Workbench& bench) {
    listed_.clear();
    selected_ = nullptr;
    painted_.reset();
    Annotations marks;
    for (const Finding& finding : scan_->findings) {
      if (isMuted(bench, finding.check)) continue;
      listed_.push_back(&finding);
      if (finding.severity == Severity::Note) continue;
      const auto open = [this, &bench, &finding, scan = scan_] {
        bench.requests.showPanel.post(name());
        if (scan == scan_) select(bench, finding);
      };
      annotationAt(marks, *inputs_.player, finding.place.file, finding.place.line)
          .marks.push_back({Icon::Warning, colourOfSeverity(finding.severity), describe(finding), open});
    }
    mayHaveFindings_ = !scan_->findings.empty();
    annotate(std::move(marks));
  }

  static std::string messageWithCause(const Finding& finding) {
    return finding.message() + (finding.unsetUniforms.empty() ? "" : ", only because " + finding.cause());
  }

  static std::string describe(const Finding& finding) {
    return fmt::format("{}\nin {}, such as {}{}", messageWithCause(finding), finding.extent(), finding.example(),
                       finding.cure.empty() ? "" : "\nCure: " + finding.cure);
  }

  void select(Workbench& bench, const Finding& finding) {
    selected_ = &finding;
    painted_.reset();
    const std::optional<Pixel> pixel = bench.debugger.pixel();
    const bool staysOnPixel = pixel && bench.debugger.program().run() == finding.run && finding.where.contains(*pixel);
    goToFinding(bench, inputs_, finding, staysOnPixel ? *pixel : finding.firstPixel);
  }

  void drawToolbar(Workbench& bench) {
    if (toggleButton("overlay", "Overlay", overlay_,
                     "Mark the pixels of the chosen problem, or of all errors and warnings"))
      overlay_ = !overlay_;
    ImGui::SameLine();
    const std::size_t muted = bench.settings.mutedFindings.size();
    if (beginDropDown("kinds", muted == 0 ? "All kinds" : fmt::format("{} muted", muted),
                      "The kinds that are listed")) {
      for (std::size_t index = 0; index < kChecks.size(); ++index) {
        const auto check = static_cast<FaultKind>(index);
        bool shown = !isMuted(bench, check);
        if (ImGui::Checkbox(std::string(kChecks[index].name).c_str(), &shown)) mute(bench, check, !shown);
      }
      ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (!job_.error().empty()) {
      if (button("Scan again", Icon::Refresh)) forget();
      ImGui::SameLine();
    }
    if (job_.drawStatus()) return;
    ImGui::AlignTextToFramePadding();
    if (selected_ != nullptr && !selected_->unsetUniforms.empty()) {
      return fittedLabel(fmt::format("Cure: set '{}' in the Uniforms panel", selected_->unsetUniforms.front()),
                         palette().success);
    }
    if (selected_ != nullptr && !selected_->cure.empty())
      return fittedLabel("Cure: " + selected_->cure, palette().success);
    fittedLabel(bench.playback.playing() ? "Pause to scan the frame"
                : listed_.empty()        ? ""
                                         : "Click a problem to debug it where it happens",
                palette().dimText);
  }

  static bool isMuted(const Workbench& bench, FaultKind check) {
    return bench.settings.mutedFindings.contains(std::string(info(check).name));
  }

  void mute(Workbench& bench, FaultKind check, bool muted) {
    bench.later([this, &bench, check, muted] {
      const std::string name(info(check).name);
      bench.settings.mutedFindings.erase(name);
      if (muted) bench.settings.mutedFindings.insert(name);
      if (scan_) list(bench);
    });
  }

  void drawFinding(Workbench& bench, const Finding& finding) {
    if (listRow(&finding == selected_)) select(bench, finding);
    if (beginItemMenu("menu")) {
      if (ImGui::MenuItem("Mute this kind")) mute(bench, finding.check, true);
      if (ImGui::MenuItem("Copy"))
        bench.copy(fmt::format("{}:{}: {}", finding.place.file, finding.place.line, describe(finding)));
      ImGui::EndPopup();
    }
    badge(nameOf(finding.severity), colourOfSeverity(finding.severity));
    ImGui::SameLine(scaled(76));
    const Player& player = *inputs_.player;
    const std::string& pass = player.pass(finding.run.pass).name;
    const bool isSharedCode = finding.place.file != player.scene().code.passes[finding.run.pass].source.name &&
                              player.scene().code.passes.size() > 1;
    codeLabel(
        fmt::format("{:<8} {:>7} {}{}", shortPlace(player, finding.place), grouped(finding.pixels + finding.vertices),
                    finding.vertices > 0 ? "vertices" : "px", isSharedCode ? " of " + pass : ""),
        palette().dimText);
    ImGui::SameLine();
    fittedLabel(messageWithCause(finding), finding.severity == Severity::Note ? palette().dimText : palette().text);
  }

  struct Marks {
    ShadedFrame image;
    std::vector<std::pair<Pixel, ImU32>> ringed;
  };

  static Marks paint(const Scan& scan, const std::vector<const Finding*>& findings, Size size) {
    if (findings.empty()) return {};
    Marks marks{{.size = size, .pixels = std::vector<ImU32>(size.pixels(), IM_COL32(0, 0, 0, 130))}};
    for (const Finding* finding : findings) {
      const ImU32 ink = finding->severity == Severity::Error ? IM_COL32(255, 70, 70, 255) : IM_COL32(255, 190, 40, 255);
      const ImU32 colour = finding->pixels * 4 > size.pixels() ? faded(ink, 0.45F) : ink;
      finding->where.forEach([&](Pixel pixel) {
        marks.image.pixels[size.indexOf(pixel)] = colour;
        if (finding->pixels <= kRingedPixels) marks.ringed.emplace_back(pixel, ink);
      });
      if (!scan.hasPixelSets) marks.ringed.emplace_back(finding->firstPixel, ink);
    }
    return marks;
  }

  void startPainting(Workbench& bench, PassRun run, Size size) {
    std::vector<const Finding*> shown;
    std::copy_if(listed_.rbegin(), listed_.rend(), std::back_inserter(shown), [&](const Finding* finding) {
      return finding->run == run && !finding->first.isVertex() &&
             (selected_ != nullptr ? finding == selected_ : finding->severity != Severity::Note);
    });
    hasOverlay_ = false;
    marks_ = bench.debugger.tasks().start(
        [scan = scan_, shown, size](const std::stop_token&) { return paint(*scan, shown, size); });
  }

  void drawOverlay(Workbench& bench, const Viewport& viewport) override {
    if (!scan_ || !overlay_) return;
    const PassRun run = bench.debugger.program().run();
    if (run.pass >= inputs_.player->scene().code.passes.size() || inputs_.player->sizeOf(run.pass) != viewport.size())
      return;
    if (std::exchange(painted_, run) != run) startPainting(bench, run, viewport.size());
    if (Marks* marks = marks_.result()) {
      hasOverlay_ = !marks->image.pixels.empty();
      if (hasOverlay_) image_.upload(marks->image);
      ringed_ = std::move(marks->ringed);
      marks_ = {};
    }
    if (!hasOverlay_) return;
    image_.draw(viewport);
    for (const auto& [pixel, colour] : ringed_)
      ImGui::GetWindowDrawList()->AddCircle(viewport.rectOf(pixel).GetCenter(), scaled(5), colour);
  }

  AnalysisInputs inputs_;
  std::shared_ptr<const Scan> scan_;
  std::vector<const Finding*> listed_;
  const Finding* selected_ = nullptr;
  bool mayHaveFindings_ = false;  // By the last scan, or for lack of one. It outlasts an edit, so the tab stays put.
  bool wantsNext_ = false;
  bool overlay_ = true;
  bool hasOverlay_ = false;
  std::optional<PassRun> painted_;
  Task<Marks> marks_;
  GpuImage image_;
  std::vector<std::pair<Pixel, ImU32>> ringed_;
};

}  // namespace

std::unique_ptr<Panel> makeProblemsPanel(SourcePanel& source) { return std::make_unique<ProblemsPanel>(source); }

}  // namespace fragstep
