#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "interpreter/analysis/diff/diff.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/picture/picture_marks.h"

namespace fragstep {
namespace {

class DiffPanel : public AnalysisPanel {
 public:
  explicit DiffPanel(SourcePanel& source) : AnalysisPanel("Diff", Topic::Cause, source) {}

  bool relevant(const Workbench& bench) const override { return bench.debugger.hasScene() && good_; }

  void draw(Workbench& bench) override {
    drawToolbar(bench);
    if (!diff_) {
      if (job_.busy() || !job_.error().empty()) return;
      return emptyState(good_ ? "Now click a bad pixel."
                              : "Click a good pixel and keep it, then click a bad one, to see where their runs part.");
    }
    if (!beginListTable("runs", 3)) return;
    ImGui::TableNextRow();
    headerCell("Statement");
    headerCell("Good pixel " + pixelText(diff_->pixels()[0]));
    headerCell("Bad pixel " + pixelText(diff_->pixels()[1]));
    if (std::exchange(scrolls_, false) && selected_) {
      const auto row = std::ranges::lower_bound(rows_, *selected_) - rows_.begin();
      ImGui::SetScrollY(std::max(static_cast<float>(row - 1) * tableRowHeight(), 0.0F));
    }
    forVisibleRows(rows_.size(), [&](std::size_t row) { drawRow(bench, rows_[row]); });
    ImGui::EndTable();
  }

 private:
  void forget() override {
    inputs_ = {};
    dispose(std::exchange(diff_, nullptr));
  }

  void keepPixel(Workbench& bench) {
    good_ = bench.debugger.pixel();
    bad_.reset();
    job_.cancel();
    forget();
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    if (bench.requests.takeFocus(name())) keepPixel(bench);
    if (!inputs.player || !showing || !good_) return;
    const Size size = inputs.player->sizeOf(inputs.run.pass);
    if (!good_->within(size) || (bad_ && !bad_->within(size))) return keepPixel(bench);
    const std::optional<Pixel> pixel = bench.debugger.pixel();
    const bool isNew = pixel && pixel != good_ && pixel != bad_ && pixel->within(size);
    if (isNew) bad_ = pixel;
    if (!bad_ || (!isNew && inputs == inputs_)) return;
    forget();
    inputs_ = inputs;
    job_.start(bench.debugger.runOptions(),
               [this, &bench, inputs, pixels = std::array{*good_, *bad_}, isNew](const AnalysisOptions& options) {
                 return [this, &bench, isNew,
                         diff = std::make_shared<const PixelDiff>(AnalysedRun(*inputs.player, inputs.run, options),
                                                                  pixels, options)] {
                   diff_ = diff;
                   selected_.reset();
                   listRows();
                   const std::optional<PixelDiff::Parting>& parting =
                       diff->firstBranch() ? diff->firstBranch() : diff->firstValue();
                   if (parting && isNew) goToParting(bench, *parting);
                 };
               });
  }

  void listRows() {
    rows_.clear();
    for (std::size_t row = 0; row < diff_->rows().size(); ++row) {
      if (!onlyDifferences_ || diff_->rows()[row].differs()) rows_.push_back(row);
    }
    scrolls_ = true;
  }

  void goToParting(Workbench& bench, const PixelDiff::Parting& parting) {
    selected_ = parting.row;
    scrolls_ = true;
    goToStep(bench, diff_->stepOf(diff_->rows()[parting.row], 1));
  }

  void drawParting(Workbench& bench, const char* what, const std::optional<PixelDiff::Parting>& parting) {
    continueToolbar(scaled(130));
    if (!parting) {
      ImGui::AlignTextToFramePadding();
      return label(fmt::format("No {} differs.", what), palette().dimText);
    }
    const std::string text = fmt::format("First {}: {}", what, shortPlace(*inputs_.player, parting->place));
    const std::string tip = fmt::format("{}: {} against {}", parting->name, parting->values[0], parting->values[1]);
    if (toggleButton(what, text, selected_ == parting->row, tip)) goToParting(bench, *parting);
  }

  void drawToolbar(Workbench& bench) {
    ImGui::BeginDisabled(!bench.debugger.pixel());
    if (good_ || !bench.debugger.pixel() ? button("Keep as the good pixel") : primaryButton("Keep as the good pixel"))
      keepPixel(bench);
    ImGui::EndDisabled();
    if (!diff_) {
      ImGui::SameLine();
      if (!job_.drawStatus()) ImGui::NewLine();
      return;
    }
    drawParting(bench, "value", diff_->firstValue());
    drawParting(bench, "branch", diff_->firstBranch());
    continueToolbar(scaled(110));
    if (toggleButton("only", "Only differences", onlyDifferences_)) {
      onlyDifferences_ = !onlyDifferences_;
      listRows();
    }
  }

  void drawRow(Workbench& bench, std::size_t index) {
    const UseFace code(Face::Code);
    const PixelDiff::Row& row = diff_->rows()[index];
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const bool clicked = listRow(selected_ == index);
    fittedLabel(fmt::format("{:>4} {:{}}{}", diff_->placeOfRow(row).line, "", std::min<int>(row.depth, 8),
                            diff_->statementOf(row)),
                row.differs() ? palette().text : palette().dimText);
    std::size_t side = row.sides[1].present() ? 1 : 0;
    for (std::size_t column = 0; column < 2; ++column) {
      ImGui::TableNextColumn();
      const float left = ImGui::GetCursorScreenPos().x;
      if (!row.sides[column].present()) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, faded(palette().window, 0.8F));
        label("not run", palette().faintText);
        continue;
      }
      if (!ImGui::GetIO().NavVisible && ImGui::GetMousePos().x >= left) side = column;
      const ImU32 colour = row.branchDiffers  ? palette().error
                           : row.valueDiffers ? palette().changed
                           : row.differs()    ? palette().text
                                              : palette().dimText;
      fittedLabel(diff_->effectsOf(row, column), colour);
    }
    if (!clicked) return;
    selected_ = index;
    goToStep(bench, diff_->stepOf(row, side));
  }

  void drawOverlay(Workbench& /*bench*/, const Viewport& viewport) override {
    if (good_) drawPixelMarker(viewport, *good_, IM_COL32(90, 230, 120, 255));
    if (bad_) drawPixelMarker(viewport, *bad_, IM_COL32(255, 90, 90, 255));
  }

  std::optional<Pixel> good_;
  std::optional<Pixel> bad_;
  AnalysisInputs inputs_;
  std::shared_ptr<const PixelDiff> diff_;
  std::vector<std::size_t> rows_;
  std::optional<std::size_t> selected_;
  bool onlyDifferences_ = false;
  bool scrolls_ = false;
};

}  // namespace

std::unique_ptr<Panel> makeDiffPanel(SourcePanel& source) { return std::make_unique<DiffPanel>(source); }

}  // namespace fragstep
