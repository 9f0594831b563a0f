#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "interpreter/scene/typed_values.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/draws/draw_panels.h"
#include "ui/views/draws/shown_answer.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

constexpr std::uint64_t kRowsAskedFor = 512;
constexpr std::uint64_t kRowsInBlock = 100'000;  // ImGui scrolls by floats, which cannot count the pixels of more rows.
constexpr std::size_t kMostVertexColumns = 60;   // ImGui 1.86 allows a table 64.

class VerticesPanel : public Panel {
 public:
  VerticesPanel() : Panel("Vertices", Topic::Run) {}

  bool relevant(const Workbench& bench) const override { return showsMesh(bench); }

  void draw(Workbench& bench) override {
    if (bench.playback.playing()) return emptyState("Playing. Pause to see the vertices.");
    const VertexPage* page = follow(bench);
    if (page == nullptr)
      return shown_.explain("Give the shader a mesh, in the Mesh panel, to see each vertex's inputs and outputs.");
    if (page->total == 0) return emptyState("The draw has no vertices.");
    if (block_ >= page->total || first_ >= page->total) block_ = first_ = 0;
    followSteppedVertex(bench, *page);
    ImGui::BeginGroup();
    drawControls(bench, *page);
    ImGui::EndGroup();
    ImGui::SameLine();
    drawTable(bench, *page);
  }

 private:
  // While only the rows asked for change, the last page still gives the table its shape.
  const VertexPage* follow(Workbench& bench) {
    Answer<VertexPage> answer = bench.debugger.draws().vertices(first_, kRowsAskedFor);
    const auto subject = std::pair(bench.debugger.program().player(), bench.debugger.draws().meshDraw());
    if (!answer.pending) {
      subject_ = subject;
      last_ = answer.value;
    } else if (subject == subject_) {
      answer = {last_};
    }
    return shown_.follow(std::move(answer));
  }

  void followSteppedVertex(const Workbench& bench, const VertexPage& page) {
    const std::optional<Invocation> stepped = bench.debugger.invocation();
    if (std::exchange(stepped_, stepped) == stepped || !stepped || !stepped->isVertex()) return;
    const auto row = std::ranges::find(page.rows, *stepped, &VertexPage::Row::vertex);
    const std::uint64_t instances = std::max(drawInputsOf(bench.debugger.scene(), stepped->draw).instances, 1U);
    // The estimate is exact unless the mesh has vertices that no primitive uses.
    const std::uint64_t estimate = stepped->instance * (page.total / instances) + stepped->vertex;
    revealed_ = row != page.rows.end() ? page.first + static_cast<std::uint64_t>(row - page.rows.begin())
                                       : std::min(estimate, page.total - 1);
    block_ = *revealed_ / kRowsInBlock * kRowsInBlock;
  }

  void drawControls(Workbench& bench, const VertexPage& page) {
    ImGui::SetNextItemWidth(scaled(96));
    if (textField("##vertex", typed_, "Step vertex…", ImGuiInputTextFlags_EnterReturnsTrue)) {
      const std::optional<std::int64_t> vertex = readWholeNumber(typed_, 0, std::numeric_limits<std::uint32_t>::max());
      const std::optional<std::size_t> draw = bench.debugger.draws().meshDraw();
      if (vertex && draw) stepInvocation(bench, Invocation::ofVertex(*draw, static_cast<std::uint32_t>(*vertex)));
      if (!vertex) bench.status.notify("Type the number of a vertex", Severity::Warning);
      typed_.clear();
    }
    label(grouped(page.total) + " in all", palette().dimText);
    if (page.total <= kRowsInBlock) return;
    if (iconButton("earlier", Icon::Previous, "The 100,000 rows before these") && block_ > 0) block_ -= kRowsInBlock;
    ImGui::SameLine();
    if (iconButton("later", Icon::Next, "The next 100,000 rows") && block_ + kRowsInBlock < page.total)
      block_ += kRowsInBlock;
  }

  void drawTable(Workbench& bench, const VertexPage& page) {
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                       ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings |
                                       ImGuiTableFlags_PadOuterX;
    const std::size_t columns = std::min(page.columns.size(), kMostVertexColumns);
    if (!ImGui::BeginTable(fmt::format("vertices{}", columns).c_str(), static_cast<int>(columns) + 1, kFlags)) return;
    joinParentsNavigation();
    ImGui::TableSetupScrollFreeze(1, 1);
    const bool instanced =
        drawInputsOf(bench.debugger.scene(), bench.debugger.draws().meshDraw().value_or(0)).instances > 1;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                            textSize(instanced ? "Instance: vertex" : "0000000").x);
    for (std::size_t column = 0; column < columns; ++column) {
      const float numbers =
          scaled(30) + scaled(52) * static_cast<float>(std::min(page.columns[column].type.slots(), 4U));
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                              std::max(numbers, textSize("out " + page.columns[column].name).x + scaled(8)));
    }
    headerCell(instanced ? "Instance: vertex" : "Vertex");
    for (std::size_t column = 0; column < columns; ++column) {
      ImGui::TableNextColumn();
      ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, palette().raised);
      label(page.columns[column].isOutput ? "out" : "in", palette().syntax.keyword);
      ImGui::SameLine();
      label(page.columns[column].name);
    }
    const float height = tableRowHeight();
    if (const std::optional<std::uint64_t> row = std::exchange(revealed_, std::nullopt)) {
      const float top = static_cast<float>(*row - block_) * height;
      if (top < ImGui::GetScrollY() || top + 2 * height > ImGui::GetScrollY() + ImGui::GetWindowHeight())
        ImGui::SetScrollY(top);
    }
    const std::uint64_t topRow = block_ + static_cast<std::uint64_t>(ImGui::GetScrollY() / height);
    constexpr std::uint64_t kStep = kRowsAskedFor / 4;
    if (std::exchange(first_, std::max(topRow / kStep * kStep, kStep) - kStep) != first_) redrawWithin(0);
    forVisibleRows(std::min(page.total - block_, kRowsInBlock), [&](std::size_t row) {
      ImGui::TableNextRow(0, height);
      const std::uint64_t index = block_ + row - page.first;
      if (index < page.rows.size()) drawRow(bench, page, page.rows[index], instanced);
    });
    ImGui::EndTable();
  }

  void drawRow(Workbench& bench, const VertexPage& page, const VertexPage::Row& row, bool instanced) const {
    ImGui::TableNextColumn();
    if (ImGui::Selectable("##vertex", stepped_ == row.vertex, ImGuiSelectableFlags_SpanAllColumns))
      stepInvocation(bench, row.vertex);
    const bool hovered = ImGui::IsItemHovered();
    ImGui::SameLine(0, 0);
    label(instanced ? fmt::format("{}: {}", row.vertex.instance, row.vertex.vertex) : std::to_string(row.vertex.vertex),
          palette().dimText);
    for (int column = 0; column + 1 < ImGui::TableGetColumnCount(); ++column) {
      if (!ImGui::TableNextColumn()) continue;
      const NamedValue value = page.cell(row, static_cast<std::size_t>(column));
      drawValue(value, bench.view.numbers());
      if (hovered && (ImGui::TableGetColumnFlags() & ImGuiTableColumnFlags_IsHovered) != 0) {
        showTooltip(describeValue(value, bench.view.radix) + "\nClick to step this vertex.");
      }
    }
  }

  ShownAnswer<VertexPage> shown_;
  std::pair<std::shared_ptr<const Player>, std::optional<std::size_t>> subject_;
  std::shared_ptr<const VertexPage> last_;
  std::uint64_t block_ = 0;  // The first row that can be scrolled to.
  std::uint64_t first_ = 0;  // The first row that is asked for.
  std::optional<Invocation> stepped_;
  std::optional<std::uint64_t> revealed_;  // A row to scroll to.
  std::string typed_;
};

}  // namespace

std::unique_ptr<Panel> makeVerticesPanel() { return std::make_unique<VerticesPanel>(); }

}  // namespace fragstep
