#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "interpreter/analysis/profile/profile.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/analysis/analysis_panel.h"
#include "ui/views/analysis/analysis_panels.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

std::string branchesText(const LineProfile& line) {
  std::string text;
  for (const BranchProfile& branch : line.branches) {
    if (branch.pixels == 0) continue;
    text += (text.empty() ? "" : ", ") +
            shareText(static_cast<double>(branch.pixelsTaking), static_cast<double>(branch.pixels));
  }
  return text;
}

class ProfilePanel : public AnalysisPanel {
 public:
  explicit ProfilePanel(SourcePanel& source) : AnalysisPanel("Profile", Topic::Cost, source) {}

  bool relevant(const Workbench& bench) const override { return bench.debugger.hasScene() && profile_; }

  void draw(Workbench& bench) override {
    if (!profile_) {
      if (!job_.drawStatus()) return emptyState("Pause on a frame to see what each function, line and pixel costs.");
      if (!job_.busy() && button("Profile again", Icon::Refresh)) forget();
      return;
    }
    constexpr auto kTables = std::to_array<std::string_view>({"Lines", "Functions"});
    segmentedChoice("table", kTables, table_);
    ImGui::SameLine();
    if (button("Costliest pixel", Icon::Target, "Debug it")) bench.selectPixel(profile_->costliest);
    continueToolbar(scaled(230));
    if (toggleButton("heat", "Heat map", heatMap_)) heatMap_ = !heatMap_;
    ImGui::SameLine();
    drawLegend(ColourScale::Heat, grouped(profile_->leastCost), grouped(profile_->mostCost));
    fittedLabel(fmt::format("additions a pixel; mean {}",
                            grouped((profile_->cost - profile_->vertexCost) / profile_->size.pixels())),
                palette().dimText);
    if (table_ == 0) {
      drawTable("lines",
                {{"Cost", 1}, {"Line", 1.2F}, {"Hits", 1.5F}, {"Pixels", 0.9F}, {"Taken by", 1.1F}, {"Statement", 6}},
                byCost_.size(), [&](std::size_t row) { drawLine(bench, *byCost_[row]); });
    } else {
      drawTable("functions",
                {{"With callees", 1.3F}, {"Without", 1.3F}, {"Calls", 1.3F}, {"Cost of a call", 1.3F}, {"Function", 5}},
                profile_->functions.size(), [&](std::size_t row) { drawFunction(bench, profile_->functions[row]); });
    }
  }

 private:
  void forget() override {
    inputs_ = {};
    profile_.reset();
    byCost_.clear();
    markLines(false);
  }

  void update(Workbench& bench, const AnalysisInputs& inputs, bool showing) override {
    if (bench.requests.takeFocus(name())) wantsCostliest_ = true;
    if (showing && inputs.player && inputs != inputs_) {
      forget();
      inputs_ = inputs;
      job_.start(bench.debugger.runOptions(), [this, inputs](const AnalysisOptions& options) {
        const auto profile =
            std::make_shared<const Profile>(profileFrame({*inputs.player, inputs.run, options}, options));
        return [this, profile, image = imageOf(heatMapOf(*profile))] {
          profile_ = profile;
          image_.upload(image);
          for (const LineProfile& line : profile->lines) byCost_.push_back(&line);
          std::ranges::sort(byCost_, {}, [](const LineProfile* line) { return std::pair(~line->cost, line); });
        };
      });
    }
    if (!byCost_.empty() && inputs.player && std::exchange(wantsCostliest_, false)) goToLine(bench, *byCost_.front());
    markLines(showing && profile_);
  }

  double shareOfCost(const LineProfile& line) const {
    return static_cast<double>(line.cost) / static_cast<double>(std::max<std::uint64_t>(byCost_.front()->cost, 1));
  }

  void markLines(bool wanted) {
    if (std::exchange(marked_, wanted) == wanted) return;
    Annotations marks;
    for (const LineProfile* line : wanted ? byCost_ : std::vector<const LineProfile*>{}) {
      if (line->cost == 0) continue;
      LineAnnotation& mark = annotationAt(marks, *inputs_.player, line->place.file, line->place.line);
      mark.background = faded(palette().error, 0.3F * static_cast<float>(shareOfCost(*line)));
      mark.note = shareText(static_cast<double>(line->cost), static_cast<double>(profile_->cost));
      if (const std::string branches = branchesText(*line); !branches.empty()) mark.note += ", taken by " + branches;
    }
    annotate(std::move(marks));
  }

  // Stays in the pixel being debugged, if that pixel runs the line.
  void goToLine(Workbench& bench, const LineProfile& line) {
    bench.later([&bench, place = CodePlace{line.place.file, line.place.line}, first = line.first, run = inputs_.run] {
      bench.requests.revealPlace.post({place.file, place.line});
      if (bench.debugger.session() != nullptr && seekPlace(bench.debugger.session()->cursor(), place)) return;
      if (first) goToStep(bench, {run, *first}, [place](DebugSession& session) { seekPlace(session.cursor(), place); });
    });
  }

  static void drawTable(const char* id, std::initializer_list<std::pair<const char*, float>> columns, std::size_t rows,
                        const std::function<void(std::size_t)>& drawRow) {
    if (!beginListTable(id, static_cast<int>(columns.size()))) return;
    for (const auto& [title, weight] : columns)
      ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthStretch, weight);
    ImGui::TableNextRow();
    for (const auto& [title, weight] : columns) headerCell(title);
    forVisibleRows(rows, drawRow);
    ImGui::EndTable();
  }

  // The frame's share as text, over a bar of length `bar`.
  void drawCost(std::uint64_t cost, double bar, bool estimated = false) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x * static_cast<float>(bar), ImGui::GetTextLineHeight());
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, faded(palette().error, 0.3F), scaled(2));
    label((estimated ? "≈" : "") + shareText(static_cast<double>(cost), static_cast<double>(profile_->cost)));
    tooltip(grouped(cost) + " additions in the frame");
  }

  void drawFunction(Workbench& bench, const FunctionProfile& function) {
    const UseFace code(Face::Code);
    const auto whole = static_cast<double>(std::max<std::uint64_t>(profile_->cost, 1));
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (listRow(false)) bench.requests.revealPlace.post({function.place.file, function.place.line});
    drawCost(function.totalCost, static_cast<double>(function.totalCost) / whole, function.estimated);
    ImGui::TableNextColumn();
    drawCost(function.ownCost, static_cast<double>(function.ownCost) / whole);
    for (const std::uint64_t count :
         {function.calls, function.totalCost / std::max<std::uint64_t>(function.calls, 1)}) {
      ImGui::TableNextColumn();
      fittedLabel(grouped(count), palette().dimText);
    }
    ImGui::TableNextColumn();
    fittedLabel(function.declaration.empty() ? function.name : function.declaration, palette().text);
  }

  void drawLine(Workbench& bench, const LineProfile& line) {
    const UseFace code(Face::Code);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (listRow(false)) goToLine(bench, line);
    drawCost(line.cost, shareOfCost(line));
    for (const std::string& cell :
         {shortPlace(*inputs_.player, line.place), grouped(line.hits),
          shareText(static_cast<double>(line.pixels), static_cast<double>(profile_->invocationsOf(line.stage))),
          branchesText(line)}) {
      ImGui::TableNextColumn();
      fittedLabel(cell, palette().dimText);
    }
    ImGui::TableNextColumn();
    fittedLabel(line.text, palette().text);
  }

  void drawOverlay(Workbench& bench, const Viewport& viewport) override {
    if (!profile_ || !heatMap_) return;
    const std::optional<Pixel> pixel = viewport.area().Contains(ImGui::GetMousePos())
                                           ? viewport.pixelAt(ImGui::GetMousePos())
                                           : bench.debugger.pixel();
    const bool isKnown = pixel && pixel->within(profile_->size);
    coverPicture(bench, viewport, image_,
                 isKnown ? "cost " + grouped(profile_->pixelCosts[profile_->size.indexOf(*pixel)]) : "cost");
  }

  AnalysisInputs inputs_;
  std::shared_ptr<const Profile> profile_;
  std::vector<const LineProfile*> byCost_;
  GpuImage image_;
  int table_ = 0;
  bool heatMap_ = true;
  bool marked_ = false;
  bool wantsCostliest_ = false;
};

}  // namespace

std::unique_ptr<Panel> makeProfilePanel(SourcePanel& source) { return std::make_unique<ProfilePanel>(source); }

}  // namespace fragstep
