#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "interpreter/analysis/common/colour_scale.h"
#include "interpreter/analysis/scan/finding.h"
#include "ui/model/panel.h"
#include "ui/views/analysis/analysis_job.h"
#include "ui/views/editor/annotations.h"
#include "ui/views/picture/gpu_image.h"

namespace fragstep {

class SourcePanel;

// The inputs that an analysis's result was computed from.
struct AnalysisInputs {
  std::shared_ptr<const Player> player;
  PassRun run;

  // Whether the inputs are equal apart from the pass, frame and face that are shown.
  bool sameScene(const AnalysisInputs& other) const;
  bool operator==(const AnalysisInputs& other) const { return run == other.run && sameScene(other); }
};

// What the analyses' tabs share: a background job, marks in the source, and a way to the step behind an answer.
class AnalysisPanel : public Panel {
 public:
  AnalysisPanel(std::string name, Topic topic, SourcePanel& source) : Panel(std::move(name), topic), source_(source) {}

  bool relevant(const Workbench& bench) const override { return bench.debugger.hasScene(); }
  void drawOverPicture(Workbench& bench, const Viewport& viewport, bool showing) final;

 protected:
  // Called on every frame. `inputs` has no player while there is no program, or while a compile is under way.
  virtual void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) = 0;
  virtual void drawOverlay(Workbench& /*bench*/, const Viewport& /*viewport*/) {}
  virtual void forget() = 0;  // Drops the result, which is out of date.

  using StepFinder = std::function<std::optional<StepPlace>(const AnalysisOptions&)>;
  void goToFoundStep(Workbench& bench, StepFinder find);
  void goToFinding(Workbench& bench, const AnalysisInputs& inputs, const Finding& finding, Pixel pixel);
  void annotate(Annotations annotations, const std::string& layer = {});

  void dispose(std::shared_ptr<const void> result);  // A big result takes longer than a frame to free.

  SourcePanel& source_;
  AnalysisJob job_;

 private:
  AnalysisJob landing_;
  BackgroundTasks* tasks_ = nullptr;
};

// Shows the place's pass and frame, and debugs its pixel there. If given, `arrive` moves the session instead.
void goToStep(Workbench& bench, const StepPlace& place, std::function<void(DebugSession&)> arrive = {});

// The marks of a line, in a file as the player's compile saw it.
LineAnnotation& annotationAt(Annotations& annotations, const Player& player, const std::string& file, int line);
const std::string* sourceTextOf(const Player& player, std::string_view file);

ShadedFrame imageOf(const Frame& frame);
// Draws an analysis's image over the picture, whose size it must have.
void coverPicture(Workbench& bench, const Viewport& viewport, const GpuImage& image, std::string_view title);
void drawColourBar(ImRect rect, std::optional<ColourScale> scale);  // With no scale, from black to white.
void drawLegend(ColourScale scale, std::string_view low, std::string_view high);

ImU32 colourOfSeverity(Severity severity);
std::string shortPlace(const Player& player, const TextPlace& place);  // "line 12", or with its file among several.
std::string shareText(double part, double whole);
std::string pixelText(Pixel pixel);
void toolbarLabel(std::string_view text, ImU32 colour);  // Aligned with buttons; the line continues.

}  // namespace fragstep
