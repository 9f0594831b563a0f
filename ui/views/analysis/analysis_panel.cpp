#include "ui/views/analysis/analysis_panel.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "interpreter/analysis/scan/scan.h"
#include "interpreter/scene/pictures/picture.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/picture/picture_marks.h"

namespace fragstep {
namespace {

ImU32 packedColour(const Colour& colour) {
  return IM_COL32(toByte(colour[0]), toByte(colour[1]), toByte(colour[2]), toByte(colour[3]));
}

}  // namespace

bool AnalysisInputs::sameScene(const AnalysisInputs& other) const {
  if (player == other.player) return true;
  if (!player || !other.player || player->compiled() != other.player->compiled()) return false;
  Scene scene = other.player->scene();
  scene.view.pass = player->scene().view.pass;
  scene.view.frame = player->scene().view.frame;
  scene.view.face = player->scene().view.face;
  scene.debugger = player->scene().debugger;
  return scene == player->scene();
}

void AnalysisPanel::drawOverPicture(Workbench& bench, const Viewport& viewport, bool showing) {
  tasks_ = &bench.debugger.tasks();
  const Debugger& debugger = bench.debugger;
  // After compile errors the analyses stay with the last good program, unless that program never ran.
  const bool neverRan = debugger.program().hasCompileErrors() && !debugger.picture().frame;
  if (!debugger.hasScene() || !debugger.program().player() || neverRan || bench.playback.playing()) {
    job_.cancel();
    landing_.cancel();
    return forget();
  }
  job_.poll();
  landing_.poll();
  if (!landing_.error().empty()) {
    bench.status.notify(landing_.error(), Severity::Warning);
    landing_.cancel();
  }
  update(bench,
         debugger.busy() ? AnalysisInputs{} : AnalysisInputs{debugger.program().player(), debugger.program().run()},
         showing);
  if (showing) drawOverlay(bench, viewport);
}

void AnalysisPanel::goToFoundStep(Workbench& bench, StepFinder find) {
  landing_.start(bench.debugger.runOptions(), [&bench, find = std::move(find)](const AnalysisOptions& options) {
    return [&bench, place = find(options)] {
      if (place) return goToStep(bench, *place);
      bench.status.notify("This pixel does not get there");
    };
  });
}

void AnalysisPanel::goToFinding(Workbench& bench, const AnalysisInputs& inputs, const Finding& finding, Pixel pixel) {
  goToFoundStep(bench, [player = inputs.player, finding, pixel](const AnalysisOptions& options) {
    return stepOfFinding({*player, finding.run, options}, finding, pixel, options);
  });
}

void AnalysisPanel::dispose(std::shared_ptr<const void> result) {
  if (tasks_ != nullptr) tasks_->dispose(std::move(result));
}

void AnalysisPanel::annotate(Annotations annotations, const std::string& layer) {
  source_.annotate(name() + layer, std::move(annotations));
  redrawWithin(0);
}

void goToStep(Workbench& bench, const StepPlace& place, std::function<void(DebugSession&)> arrive) {
  if (!arrive) arrive = [step = place.step](DebugSession& session) { session.cursor().seekStep(step); };
  bench.later([&bench, place, arrive = std::move(arrive)] {
    Debugger& debugger = bench.debugger;
    bench.playback.pause();
    if (place.run.pass >= debugger.scene().code.passes.size()) return;
    // The debugger shows another draw by itself, where that draw is not part of the picture.
    if (const PassRun shown = debugger.program().run();
        shown.frame != place.run.frame || shown.face != place.run.face) {
      Scene scene = debugger.scene();
      scene.view.pass = scene.code.passes[place.run.pass].name;
      scene.view.frame = place.run.frame;
      scene.view.face = place.run.face;
      debugger.setScene(std::move(scene));
    }
    DebugSession* session = debugger.session();
    if (session != nullptr && !debugger.busy() && debugger.invocation() == place.invocation) return arrive(*session);
    debugger.select(place.invocation, arrive);
  });
}

const std::string* sourceTextOf(const Player& player, std::string_view file) {
  for (const CompiledPass& pass : player.compiled()->passes) {
    for (const ir::Stage stage : pass.stages()) {
      const SourceSet& sources = pass.stage(stage).module->sources;
      for (FileId id = 0; id < sources.size(); ++id) {
        if (sources.file(id).name == file) return &sources.file(id).text;
      }
    }
  }
  return nullptr;
}

LineAnnotation& annotationAt(Annotations& annotations, const Player& player, const std::string& file, int line) {
  const auto [entry, isNew] = annotations.try_emplace(file);
  if (const std::string* text = isNew ? sourceTextOf(player, file) : nullptr) entry->second.text = *text;
  return entry->second.lines[line];
}

ShadedFrame imageOf(const Frame& frame) {
  ShadedFrame image{.size = frame.size};
  image.pixels.reserve(frame.colours.size());
  for (const Colour& colour : frame.colours) image.pixels.push_back(packedColour(colour));
  return image;
}

void coverPicture(Workbench& bench, const Viewport& viewport, const GpuImage& image, std::string_view title) {
  if (image.empty() || image.size() != viewport.size()) return;
  image.draw(viewport);
  bench.view.pictureCovered = true;
  const ImVec2 corner = viewport.area().Min + ImVec2(scaled(5), scaled(5));
  drawPlate(corner, {0, 0}, fitText(title, viewport.area().GetWidth() - scaled(30)), IM_COL32(215, 220, 232, 255));
}

void drawColourBar(ImRect rect, std::optional<ColourScale> scale) {
  constexpr int kPieces = 16;
  const auto edge = [&](int piece) { return std::lerp(rect.Min.x, rect.Max.x, static_cast<float>(piece) / kPieces); };
  const auto colour = [&](int piece) {
    const float share = static_cast<float>(piece) / kPieces;
    return packedColour(scale ? colourOnScale(*scale, share) : Colour{share, share, share, 1});
  };
  for (int piece = 0; piece < kPieces; ++piece) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({edge(piece), rect.Min.y}, {edge(piece + 1), rect.Max.y},
                                                        colour(piece), colour(piece + 1), colour(piece + 1),
                                                        colour(piece));
  }
}

void drawLegend(ColourScale scale, std::string_view low, std::string_view high) {
  toolbarLabel(low, palette().text);
  ImGui::Dummy({scaled(90), ImGui::GetFrameHeight()});
  const ImVec2 inset(0, scaled(6));
  drawColourBar({ImGui::GetItemRectMin() + inset, ImGui::GetItemRectMax() - inset}, scale);
  ImGui::SameLine();
  toolbarLabel(high, palette().text);
}

ImU32 colourOfSeverity(Severity severity) {
  if (severity == Severity::Note) return palette().dimText;
  return severity == Severity::Error ? palette().error : palette().warning;
}

std::string shortPlace(const Player& player, const TextPlace& place) {
  if (place.file.empty()) return {};
  const bool isOnlyFile =
      player.scene().code.passes.size() == 1 && player.scene().code.passes[0].source.name == place.file;
  return isOnlyFile ? fmt::format("line {}", place.line) : fmt::format("{}:{}", shortFileName(place.file), place.line);
}

std::string shareText(double part, double whole) {
  return fmt::format("{:.1f}%", whole > 0 ? 100 * part / whole : 0.0);
}

std::string pixelText(Pixel pixel) { return fmt::format("{},{}", pixel.x, pixel.y); }

void toolbarLabel(std::string_view text, ImU32 colour) {
  ImGui::AlignTextToFramePadding();
  label(text, colour);
  ImGui::SameLine();
}

}  // namespace fragstep
