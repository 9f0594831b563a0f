#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "interpreter/analysis/compare/compare.h"
#include "interpreter/scene/capture/recorded_picture.h"
#include "ui/gl/gl_runner.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

class ComparePanel : public AnalysisPanel {
 public:
  explicit ComparePanel(SourcePanel& source) : AnalysisPanel("Compare", Topic::Faults, source) {}

  bool relevant(const Workbench& bench) const override { return bench.debugger.hasScene() && comparison_; }

  void draw(Workbench& bench) override {
    if (!comparison_) {
      if (!job_.drawStatus()) return emptyState("Pause on a frame to compare it with the OpenGL driver's.");
      if (!job_.busy() && button("Compare again", Icon::Refresh)) forget();
      return;
    }
    const FrameComparison& comparison = *comparison_;
    if (toggleButton("differences", "Differences", overlay_)) overlay_ = !overlay_;
    ImGui::SameLine();
    drawLegend(ColourScale::Heat, "0", fmt::format("{:.3g}", scale_));
    fittedLabel(
        fmt::format("{} px ({}) differ from {}", grouped(comparison.differing),
                    shareText(static_cast<double>(comparison.differing), static_cast<double>(comparison.size.pixels())),
                    driver_),
        palette().dimText);
    if (comparison.differing == 0) return emptyState("The driver's picture is the same, to within one level in 255.");
    if (beginChild("pixels"))
      forVisibleRows(comparison.worst.size(), [&](std::size_t row) { drawPixel(bench, comparison.worst[row]); });
    ImGui::EndChild();
  }

 private:
  void forget() override {
    inputs_ = {};
    comparison_.reset();
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    if (bench.requests.takeFocus(name())) wantsWorst_ = true;
    if (!showing || !inputs.player) return;
    if (inputs != inputs_) compare(bench, inputs);
    if (comparison_ && std::exchange(wantsWorst_, false) && !comparison_->worst.empty())
      goToPixel(bench, comparison_->worst.front());
  }

  void compare(Workbench& bench, const AnalysisInputs& inputs) {
    forget();
    inputs_ = inputs;
    job_.start(bench.debugger.runOptions(), [this, inputs](const AnalysisOptions& options) {
      std::string driver;
      const auto renderOnDriver = [&]() -> Frame {
        if (inputs.player->scene().capture) {
          driver = "the captured program's own picture";
          return recordedPictureOf(*inputs.player);
        }
        options.progress("running the driver", 0, 1);
        GlRunner runner;
        driver = runner.driver();
        runner.load(*inputs.player);
        return runner.render(inputs.run, options.run.stop);
      };
      const auto comparison = std::make_shared<const FrameComparison>(
          compareWithRenderer({*inputs.player, inputs.run, options}, renderOnDriver, {}, options));
      return [this, comparison, driver, scale = differenceScaleOf(*comparison),
              image = imageOf(paintDifferences(*comparison))] {
        comparison_ = comparison;
        driver_ = driver;
        scale_ = scale;
        image_.upload(image);
      };
    });
  }

  void goToPixel(Workbench& bench, const FrameComparison::WorstPixel& worst) {
    if (worst.causes.empty()) return bench.selectPixel(worst.pixel);
    goToFinding(bench, inputs_, comparison_->causes[worst.causes.front()].finding, worst.pixel);
  }

  void drawPixel(Workbench& bench, const FrameComparison::WorstPixel& worst) {
    if (listRow(bench.debugger.pixel() == worst.pixel)) goToPixel(bench, worst);
    codeLabel(fmt::format("{:<9} by {:<7.3g}", pixelText(worst.pixel), worst.difference), palette().text);
    for (const auto& [who, colour] : {std::pair{"here", worst.ours}, {"driver", worst.theirs}}) {
      ImGui::SameLine();
      label(who, palette().dimText);
      ImGui::SameLine();
      swatch(colour);
      tooltip(fmt::format("({})", fmt::join(colour, ", ")));
    }
    ImGui::SameLine(0, scaled(14));
    if (worst.causes.empty())
      return fittedLabel("no finding here; drivers round differently, which hashes and edges magnify",
                         palette().dimText);
    std::string causes = "likely ";
    for (const std::size_t cause : worst.causes) {
      const Finding& finding = comparison_->causes[cause].finding;
      causes += fmt::format("{}{}: {}", cause == worst.causes.front() ? "" : "; or ",
                            shortPlace(*inputs_.player, finding.place), finding.problem);
    }
    fittedLabel(causes, palette().warning);
  }

  void drawOverlay(Workbench& bench, const Viewport& viewport) override {
    if (comparison_ && overlay_) coverPicture(bench, viewport, image_, "difference from OpenGL");
  }

  AnalysisInputs inputs_;
  std::shared_ptr<const FrameComparison> comparison_;
  std::string driver_;
  float scale_ = 1;
  GpuImage image_;
  bool overlay_ = true;
  bool wantsWorst_ = false;
};

}  // namespace

std::unique_ptr<Panel> makeComparePanel(SourcePanel& source) { return std::make_unique<ComparePanel>(source); }

}  // namespace fragstep
