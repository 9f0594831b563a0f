#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "interpreter/analysis/portability/behaviour_survey.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// Choosing a row changes the scene, so the debugger steps what the picture shows. The rows' own pictures stand in
// until the debugger has drawn it, which makes a flip instant.
class OtherGpusPanel : public AnalysisPanel {
 public:
  explicit OtherGpusPanel(SourcePanel& source) : AnalysisPanel("Other GPUs", Topic::Faults, source) {}

  bool relevant(const Workbench& bench) const override {
    return bench.debugger.hasScene() && (survey_ || bench.debugger.scene().code.options.behaviours.any());
  }

  void draw(Workbench& bench) override {
    if (bench.debugger.program().hasCompileErrors()) return emptyState("The shader has errors: see Messages.");
    if (!bench.debugger.hasScene() || bench.playback.playing())
      return emptyState("Pause on a frame to see what another GPU may draw.");
    drawToolbar(bench);
    if (beginChild("behaviours")) forVisibleRows(kRows - 1, [&](std::size_t row) { drawRow(bench, row + 1); });
    ImGui::EndChild();
  }

 private:
  static constexpr std::size_t kRows = kAllowedBehaviours.size() + 1;  // The first has no behaviour, and is not listed.
  static constexpr ImU32 kSameInk = IM_COL32(0, 0, 0, 150);
  static constexpr ImU32 kEdgeInk = IM_COL32(120, 190, 255, 255);
  static constexpr ImU32 kChangedInk = IM_COL32(255, 190, 40, 200);

  struct Row {
    ShadedFrame picture;
    ShadedFrame marks;  // In the first row, those of all others.
    std::size_t changed = 0;
    std::size_t edges = 0;
    std::uint32_t seed = 1;
    std::optional<Pixel> worst;
    std::string error;
  };
  using SharedRow = std::shared_ptr<const Row>;

  static const AllowedBehaviour* behaviourOf(std::size_t row) {
    return row == 0 ? nullptr : &kAllowedBehaviours[row - 1];
  }

  // kRows if the command line or a scene file has turned on several.
  static std::size_t chosenRow(const CompileOptions& options) {
    std::size_t chosen = 0;
    for (std::size_t row = 1; row < kRows; ++row) {
      if (behaviourOf(row)->isOnIn(options)) chosen = chosen == 0 ? row : kRows;
    }
    return chosen;
  }

  void forget() override {
    inputs_ = {};
    if (survey_) dispose(std::exchange(survey_, nullptr));
    for (SharedRow& row : std::exchange(rows_, {})) dispose(std::move(row));
  }

  bool isOnlyFlipped(const Workbench& bench, const AnalysisInputs& inputs) const {
    if (!inputs_.player || inputs.run != inputs_.run || bench.debugger.overlay() != overlay_) return false;
    Scene scene = inputs.player->scene();
    const Scene& before = inputs_.player->scene();
    if (scene.code.options == before.code.options) return false;
    scene.code.options.behaviours = before.code.options.behaviours;
    scene.code.options.mediump16 = before.code.options.mediump16;
    scene.debugger = before.debugger;
    return scene == before;
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    if (bench.requests.takeFocus(name()) && wasShowing_) flipToNext(bench);
    wasShowing_ = showing;
    if (!inputs.player) return;
    if (inputs != inputs_ && !isOnlyFlipped(bench, inputs)) {
      if (inputs_.player) job_.cancel();
      forget();
      if (!showing) return;
      overlay_ = bench.debugger.overlay();
    }
    inputs_ = inputs;
    if (showing && rows_.size() < kRows && !job_.busy() && job_.error().empty()) startNextRow(bench);
  }

  static ShadedFrame marksOf(const ChangedPixels& changes) {
    ShadedFrame image{.size = changes.size};
    image.pixels.reserve(changes.marks.size());
    for (const ChangedPixels::Mark mark : changes.marks) {
      using enum ChangedPixels::Mark;
      image.pixels.push_back(mark == Changed ? kChangedInk : mark == Edge ? kEdgeInk : kSameInk);
    }
    return image;
  }

  static void countMarks(Row& row) {
    row.changed = static_cast<std::size_t>(std::ranges::count(row.marks.pixels, kChangedInk));
    row.edges = static_cast<std::size_t>(std::ranges::count(row.marks.pixels, kEdgeInk));
  }

  static Row rowOf(const BehaviourSurvey& survey, const AllowedBehaviour& behaviour, const Shading& shading,
                   const AnalysisOptions& options) {
    try {
      const BehaviourSurvey::Outcome outcome = survey.outcomeOf(behaviour, options);
      Row row{shade(outcome.picture, shading), marksOf(outcome.changes), 0, 0, outcome.seed, outcome.worst};
      countMarks(row);
      return row;
    } catch (const InputError& error) {
      return {.error = error.what()};
    }
  }

  static Row withMarksOf(Row all, const Row& added) {
    for (std::size_t index = 0; index < added.marks.pixels.size(); ++index) {
      ImU32& ink = all.marks.pixels[index];
      if (ink != kChangedInk && added.marks.pixels[index] != kSameInk) ink = added.marks.pixels[index];
    }
    countMarks(all);
    return all;
  }

  void startNextRow(Workbench& bench) {
    const CompiledPass& pass = inputs_.player->pass(inputs_.run.pass);
    const Shading shading{.alpha = pass.kind == PassKind::Image ? pass.alpha : AlphaMode::Ignored};
    if (rows_.empty()) {
      return job_.start(bench.debugger.runOptions(), [this, shading, player = inputs_.player,
                                                      overlay = overlay_](const AnalysisOptions& options) {
        const auto survey = std::make_shared<const BehaviourSurvey>(*player, overlay, options);
        const Size size = survey->usual().size;
        const auto row = std::make_shared<const Row>(
            Row{shade(survey->usual(), shading), {.size = size, .pixels = std::vector(size.pixels(), kSameInk)}});
        return [this, survey, row] {
          survey_ = survey;
          rows_ = {row};
        };
      });
    }
    job_.start(bench.debugger.runOptions(), [this, shading, survey = survey_, all = rows_.front(),
                                             index = rows_.size()](const AnalysisOptions& options) {
      options.progress("trying each behaviour", static_cast<int>(index), static_cast<int>(kRows));
      const auto row = std::make_shared<const Row>(rowOf(*survey, *behaviourOf(index), shading, options));
      return [this, row, merged = std::make_shared<const Row>(withMarksOf(*all, *row))] {
        dispose(std::exchange(rows_.front(), merged));
        rows_.push_back(row);
        redrawWithin(0);
      };
    });
  }

  void choose(Workbench& bench, std::size_t row) {
    if (row != 0) marking_ = false;
    bench.changeScene([row, seed = row < rows_.size() ? rows_[row]->seed : 1](Scene& scene) {
      chooseBehaviour(scene.code.options, behaviourOf(row), seed);
    });
  }

  // Goes round the default picture and those that differ from it.
  void flipToNext(Workbench& bench) {
    std::size_t row = chosenRow(bench.debugger.scene().code.options) + 1;
    while (row < rows_.size() && rows_[row]->changed + rows_[row]->edges == 0) ++row;
    choose(bench, row < rows_.size() ? row : 0);
  }

  void drawToolbar(Workbench& bench) {
    if (toggleButton("marks", "Mark pixels", marking_, "Amber: may differ visibly. Blue: only a thin edge moves."))
      marking_ = !marking_;
    ImGui::SameLine();
    const std::size_t chosen = chosenRow(bench.debugger.scene().code.options);
    if (chosen < rows_.size() && rows_[chosen]->worst) {
      if (button("Debug the worst pixel", {}, "Steps the pixel that changes most, with this behaviour"))
        bench.selectPixel(*rows_[chosen]->worst);
      ImGui::SameLine();
    }
    if (!job_.error().empty()) {
      if (button("Try again", Icon::Refresh)) job_.cancel();
      ImGui::SameLine();
    }
    if (job_.drawStatus()) return;
    ImGui::AlignTextToFramePadding();
    if (chosen == 0 && rows_.size() == kRows) {
      label(summaryOf(*rows_[0], true), rows_[0]->changed > 0 ? palette().warning : palette().text);
      ImGui::SameLine();
    }
    fittedLabel(chosen == 0 ? "Click an allowed behaviour to see what a GPU may draw with it."
                            : "Click the row again to flip back.",
                palette().dimText);
  }

  static std::string summaryOf(const Row& row, bool isOfAll) {
    if (!row.error.empty()) return row.error;
    if (row.changed > 0) {
      return fmt::format("{} px ({}) {}", grouped(row.changed),
                         shareText(static_cast<double>(row.changed), static_cast<double>(row.marks.size.pixels())),
                         isOfAll ? "may differ on another GPU." : "differ");
    }
    if (row.edges > 0)
      return isOfAll ? "Only thin edges may differ." : fmt::format("only thin edges ({} px)", grouped(row.edges));
    return isOfAll ? "No pixel differs." : "the same picture";
  }

  void drawRow(Workbench& bench, std::size_t index) {
    const bool isChosen = chosenRow(bench.debugger.scene().code.options) == index;
    const AllowedBehaviour* behaviour = behaviourOf(index);
    if (listRow(isChosen)) choose(bench, isChosen ? 0 : index);
    label(behaviour->title, palette().text);
    ImGui::SameLine(scaled(200));
    if (index >= rows_.size()) {
      label("…", palette().dimText);
    } else {
      const Row& row = *rows_[index];
      fittedLabel(summaryOf(row, false), row.changed > 0 || !row.error.empty() ? palette().warning : palette().dimText);
      if (!row.error.empty()) return;
    }
    ImGui::SameLine(scaled(410));
    fittedLabel(behaviour->meaning, palette().dimText);
  }

  void drawOverlay(Workbench& bench, const Viewport& viewport) override {
    const std::size_t chosen = chosenRow(bench.debugger.scene().code.options);
    if (chosen >= rows_.size() || rows_[chosen]->picture.size != viewport.size()) return;
    const SharedRow& row = rows_[chosen];
    const RenderedPicture drawn = bench.debugger.picture();
    if (!drawn.exact || drawn.progress < 1 || chosenRow(drawn.player->scene().code.options) != chosen) {
      if (std::exchange(pictureOf_, row).lock() != row) picture_.upload(row->picture);
      picture_.draw(viewport);
      bench.view.pictureCovered = true;
    }
    if (!marking_ || row->changed + row->edges == 0) return;
    if (std::exchange(marksOf_, row).lock() != row) marks_.upload(row->marks);
    marks_.draw(viewport);
  }

  AnalysisInputs inputs_;
  Overlay overlay_;
  std::shared_ptr<const BehaviourSurvey> survey_;
  std::vector<SharedRow> rows_;  // Those that are done.
  GpuImage picture_;
  GpuImage marks_;
  std::weak_ptr<const Row> pictureOf_;
  std::weak_ptr<const Row> marksOf_;
  bool marking_ = true;
  bool wasShowing_ = false;
};

}  // namespace

std::unique_ptr<Panel> makeOtherGpusPanel(SourcePanel& source) { return std::make_unique<OtherGpusPanel>(source); }

}  // namespace fragstep
