#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/draws/draw_panels.h"
#include "ui/views/draws/shown_answer.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/picture/picture_marks.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// For the picture's dark plates; the panel has the theme's own red, green and blue.
constexpr std::array kCornerInks{IM_COL32(255, 140, 140, 255), IM_COL32(130, 235, 150, 255),
                                 IM_COL32(140, 190, 255, 255)};

std::string primitiveTitle(const FragmentCorners& corners) {
  constexpr std::array kKinds{"Point", "Line", "Triangle"};
  std::string text = fmt::format("{} {}", kKinds.at(corners.size() - 1), corners.fragment.primitive);
  if (corners.fragment.instance != 0) text += fmt::format(" of instance {}", corners.fragment.instance);
  if (corners.size() == 3) text += corners.info.primitive.frontFacing ? ", front" : ", back";
  return corners.info.primitive.cut ? text + ", clipped" : text;
}

// Starts a cell that can be clicked as a whole.
bool stepCell(int id, bool stepped, std::string_view tip) {
  ImGui::TableNextColumn();
  ImGui::PushID(id);
  const bool clicked = ImGui::Selectable("##cell", stepped);
  ImGui::PopID();
  if (ImGui::IsItemHovered()) showTooltip(tip);
  ImGui::SameLine(0, 0);
  return clicked;
}

void drawCornerHeaders(Workbench& bench, const FragmentCorners& corners) {
  const std::optional<Invocation> stepped = bench.debugger.invocation();
  ImGui::TableNextRow();
  ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, palette().raised);
  ImGui::TableNextColumn();
  fittedLabel(primitiveTitle(corners), palette().text);
  const bool inVertex = stepped && stepped->isVertex();
  if (stepCell(-1, !inVertex, "Step the fragment") && inVertex) stepBackToFragment(bench);
  fittedLabel(fmt::format("{}pixel {},{}", inVertex ? "← " : "", corners.fragment.pixel.x, corners.fragment.pixel.y),
              palette().accent);
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const Invocation vertex = corners.vertexAt(corner);
    const std::string tip =
        fmt::format("Step corner {}.\nIts weight is {}, and {} without perspective.", corner, corners.weightOf(corner),
                    corners.weightOf(corner, ir::Interpolation::NoPerspective));
    if (stepCell(static_cast<int>(corner), stepped == vertex, tip)) stepCorner(bench, corner);
    boldLabel(fmt::format("vertex {}", vertex.vertex), palette().components[corner]);
    ImGui::SameLine();
    fittedLabel(fmt::format("weight {:.3f}", corners.weightOf(corner)), palette().text);
  }
}

void drawVaryingRow(Workbench& bench, const InterpolatedVarying& varying) {
  const Radix radix = bench.view.radix;
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const bool smooth = varying.interpolation == ir::Interpolation::Smooth;
  fittedLabel(smooth ? varying.value.name : fmt::format("{} ({})", varying.value.name, nameOf(varying.interpolation)),
              palette().syntax.type);
  ImGui::TableNextColumn();
  drawValueWithTip(varying.value, bench.view.numbers());
  for (std::size_t corner = 0; corner < varying.atCorners.size(); ++corner) {
    const std::string tip =
        describeValue(varying.atCorners[corner], radix) + "\nClick to go to the statement that wrote it.";
    if (stepCell(static_cast<int>(corner), false, tip)) stepCorner(bench, corner, varying.value.part);
    drawValue(varying.atCorners[corner], bench.view.numbers());
  }
}

void drawPositionRows(const Workbench& bench, const FragmentCorners& corners) {
  const auto row = [&](std::string_view name, const auto& drawCell) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    fittedLabel(name, palette().dimText);
    ImGui::TableNextColumn();
    for (const Corner& corner : corners.info.primitive.corners) {
      ImGui::TableNextColumn();
      drawCell(corner);
    }
  };
  row(corners.clipSpaceRemark.empty() ? "clip position" : "GL clip position", [&](const Corner& corner) {
    const UseFace code(Face::Code);
    const NamedValue position = colourValue(corner.clip);
    fittedLabel(fitValue(position, bench.view.radix, charactersIn(ImGui::GetContentRegionAvail().x)),
                palette().dimText);
    tooltip(position.text(bench.view.radix).append(corners.clipSpaceRemark));
  });
  row("on the picture", [](const Corner& corner) {
    if (!corner.window) return fittedLabel("behind the camera", palette().warning);
    const auto [x, y, depth] = *corner.window;
    const UseFace code(Face::Code);
    fittedLabel(fmt::format("{:.2f}, {:.2f}", x, y), palette().dimText);
    tooltip(fmt::format("x {}, y {}, depth {}", x, y, depth));
  });
}

// The plates stand outside the primitive, so that they do not hide it.
void drawCornerMarks(const Viewport& viewport, const FragmentCorners& corners,
                     const std::optional<Invocation>& stepped) {
  ImVec2 middle;
  std::vector<ImRect> plates;
  for (const Wireframe::Edge& edge : corners.outline.edges) {
    middle += (viewport.screenPoint(edge.from) + viewport.screenPoint(edge.to)) /
              (2.0F * static_cast<float>(corners.outline.edges.size()));
  }
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const auto& window = corners.info.primitive.corners[corner].window;
    if (!window) continue;
    const ImVec2 point = viewport.screenPoint({(*window)[0], (*window)[1]});
    ImRect reach = viewport.area();
    reach.Expand(2);
    if (!reach.Contains(point)) continue;
    const float radius = scaled(stepped == corners.vertexAt(corner) ? 5 : 3);
    ImGui::GetWindowDrawList()->AddCircleFilled(point, radius + 1, IM_COL32_BLACK);
    ImGui::GetWindowDrawList()->AddCircleFilled(point, radius, kCornerInks[corner]);
    const ImVec2 away = (point - middle) * ImInvLength(point - middle, 0);
    const std::string text = fmt::format("{}: {:.2f}", corners.vertexAt(corner).vertex, corners.weightOf(corner));
    const ImVec2 half = textSize(text) / 2 + ImVec2(scaled(6), scaled(1));
    ImVec2 centre = ImClamp(point + away * (half + ImVec2(scaled(14), scaled(14))), viewport.area().Min + half,
                            viewport.area().Max - half);
    const auto isInTheWay = [&](const ImRect& other) { return other.Overlaps({centre - half, centre + half}); };
    const float aside = centre.y < viewport.area().GetCenter().y ? scaled(4) : -scaled(4);
    while (std::ranges::any_of(plates, isInTheWay)) centre.y += aside;
    plates.push_back(drawPlate(centre, {0.5F, 0.5F}, text, kCornerInks[corner]));
  }
}

class TrianglePanel : public Panel {
 public:
  TrianglePanel() : Panel("Triangle", Topic::Cause) {}

  bool relevant(const Workbench& bench) const override { return showsMesh(bench) && bench.debugger.pixel(); }

  void draw(Workbench& bench) override {
    if (bench.playback.playing()) return emptyState("Playing. Pause to see this pixel's triangle.");
    const FragmentCorners* corners = corners_.follow(bench.debugger.draws().corners());
    if (corners == nullptr) {
      const std::string empty = emptyPixelText(bench);
      return corners_.explain(empty.empty() ? "Click a pixel of a mesh to see its triangle, corners and weights."
                                            : empty);
    }
    if (corners->info.isExtrapolated) {
      wrappedLabel("The triangle covers a sample of this pixel but not its centre, so the varyings are extrapolated.",
                   palette().warning);
    }
    const int columns = 2 + static_cast<int>(corners->size());
    if (!beginListTable("corners", columns)) return;
    for (int column = 0; column < columns; ++column)
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, column == 0 ? 0.7F : 1.0F);
    drawCornerHeaders(bench, *corners);
    for (int row = 0; row < std::ssize(corners->varyings); ++row) {
      ImGui::PushID(row);
      drawVaryingRow(bench, corners->varyings[row]);
      ImGui::PopID();
    }
    drawPositionRows(bench, *corners);
    ImGui::EndTable();
  }

  void drawOverPicture(Workbench& bench, const Viewport& viewport, bool showing) override {
    if (bench.playback.playing() || !showsMesh(bench)) return;
    const std::shared_ptr<const FragmentCorners> corners = bench.debugger.draws().corners().value;
    if (!corners) return;
    for (const auto& [ink, width] : {std::pair{IM_COL32(0, 0, 0, 170), 3.0F}, {IM_COL32(255, 208, 89, 255), 1.0F}}) {
      for (const Wireframe::Edge& edge : corners->outline.edges) {
        ImGui::GetWindowDrawList()->AddLine(viewport.screenPoint(edge.from), viewport.screenPoint(edge.to), ink,
                                            scaled(width));
      }
    }
    const std::optional<Invocation> stepped = bench.debugger.invocation();
    bool marked = showing;
    for (std::size_t corner = 0; corner < corners->size(); ++corner) marked |= stepped == corners->vertexAt(corner);
    if (marked) drawCornerMarks(viewport, *corners, stepped);
  }

 private:
  ShownAnswer<FragmentCorners> corners_;
};

}  // namespace

std::unique_ptr<Panel> makeTrianglePanel() { return std::make_unique<TrianglePanel>(); }

}  // namespace fragstep
