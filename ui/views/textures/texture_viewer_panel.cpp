#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "interpreter/engine/texture/cube.h"
#include "interpreter/scene/settings.h"
#include "interpreter/trace/replay/sample_footprint.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/textures/texture_canvas.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

bool hasTexture(const SamplerInfo& sampler) { return sampler.input || sampler.standIn; }

const SampleFootprint::Texel& heaviestTexel(const SampleFootprint& footprint) {
  const auto level = static_cast<int>(std::lround(footprint.level));
  return *std::ranges::max_element(footprint.texels, {}, [&](const SampleFootprint::Texel& texel) {
    return std::pair(texel.level == level, texel.weight);
  });
}

// Such as "3,4", "3,4,1" in an array or a volume, or "3,4 +X" on a cube.
std::string placeOfTexel(const SampleFootprint::Texel& texel, const Texture& texture) {
  const int faces = texture.dimension() == ir::Dimension::Cube ? kCubeFaces : 1;
  std::string text = fmt::format("{},{}", texel.x, texel.y);
  if (texture.levels().front().depth > faces) text += fmt::format(",{}", texel.slice / faces);
  return faces > 1 ? fmt::format("{} {}", text, kCubeFaceNames[texel.slice % faces]) : text;
}

// Shows a texture as the shader reads it, and where the current statement's samples land in it.
class TextureViewerPanel : public Panel {
 public:
  TextureViewerPanel() : Panel(std::string(kTextureViewer), Topic::Run) {}

  bool relevant(const Workbench& bench) const override {
    const ShownProgram& program = bench.debugger.program();
    return program.player() &&
           std::ranges::any_of(program.player()->samplers(inspectedRun(bench.debugger).pass), hasTexture);
  }

  void draw(Workbench& bench) override {
    if (!relevant(bench)) return emptyState("This shader has no texture. Declare a sampler, and choose it a picture.");
    const std::vector<SamplerInfo>& samplers =
        bench.debugger.program().player()->samplers(inspectedRun(bench.debugger).pass);
    if (const std::optional<std::size_t> read = std::exchange(chosenRead_, std::nullopt)) showRead(*read);
    followStatement(bench);
    if (const std::optional<std::size_t> asked = bench.requests.viewTexture.take()) choose(*asked);
    if (handle_ >= samplers.size() || !hasTexture(samplers[handle_]))
      choose(static_cast<std::size_t>(std::ranges::find_if(samplers, hasTexture) - samplers.begin()));
    drawSamplerChoice(samplers);
    const std::vector<TextureBinding>* bindings = bindingsOf(bench);
    if (bindings == nullptr || handle_ >= bindings->size() || !(*bindings)[handle_].texture) {
      ImGui::NewLine();
      return emptyState(bindings == nullptr ? "Running the passes that come before…"
                                            : "This sampler reads no texture.");
    }
    const TextureBinding& binding = (*bindings)[handle_];
    const bool isCube = binding.texture->dimension() == ir::Dimension::Cube;
    const bool isRead = read_ < reads_.size() && reads_[read_].sample.handle == handle_;
    const TextureSlice slice = drawSliceChoice(binding.texture, samplers[handle_].type.opaque().result);
    drawShadingChoice(bench, slice);
    drawBody(
        bench,
        {slice, shading_, isCube ? ir::Origin::TopLeft : bench.origin(), isRead ? &reads_[read_].footprint : nullptr},
        binding);
  }

 private:
  struct Read {
    TextureSample sample;
    SampleFootprint footprint;
  };

  void choose(std::size_t handle) {
    if (std::exchange(handle_, handle) == handle) return;
    level_ = slice_ = 0;
    whole_.fit();
  }

  void show(const SampleFootprint::Texel& texel) {
    level_ = texel.level;
    slice_ = texel.slice;
    aimsLoupe_ = true;
  }

  void showRead(std::size_t read) {
    read_ = read;
    choose(reads_[read].sample.handle);
    show(heaviestTexel(reads_[read].footprint));
  }

  void followStatement(Workbench& bench) {
    const DebugSession* session = bench.view.valuesWithheld.empty() ? bench.debugger.session() : nullptr;
    const MomentKey now = session != nullptr ? momentOf(*session) : MomentKey{};
    if (std::exchange(moment_, now) == now) return;
    reads_.clear();
    if (session == nullptr || session->run() == nullptr) return;
    const TraceCursor& cursor = session->cursor();
    for (TextureSample& sample : session->inspector().samples()) {
      if (auto footprint = footprintOfSample(session->trace(), *session->run(), cursor.lane(), sample))
        reads_.push_back({std::move(sample), std::move(*footprint)});
    }
    const auto reached =
        std::ranges::count_if(reads_, [&](const Read& read) { return read.sample.position <= cursor.position(); });
    if (!reads_.empty()) showRead(static_cast<std::size_t>(std::max<std::ptrdiff_t>(reached, 1) - 1));
  }

  // A traced run has kept its textures. Otherwise those of passes may have to be drawn first.
  const std::vector<TextureBinding>* bindingsOf(Workbench& bench) {
    Debugger& debugger = bench.debugger;
    if (debugger.session() != nullptr && debugger.session()->run() != nullptr && !debugger.busy())
      return &debugger.session()->run()->bindings.textures;
    const auto asked = std::pair(debugger.program().player(), inspectedRun(debugger));
    return bindings_.get(asked, [&] {
      return debugger.tasks().start([asked, options = debugger.runOptions()](const std::stop_token& stop) mutable {
        options.stop = stop;
        try {
          return asked.first->bindings(asked.second, {options}).textures;
        } catch (const InputError&) {
          return std::vector<TextureBinding>();  // Messages reports the pass that failed.
        }
      });
    });
  }

  void drawSamplerChoice(const std::vector<SamplerInfo>& samplers) {
    if (beginDropDown("sampler", samplers[handle_].name, samplers[handle_].description)) {
      for (std::size_t handle = 0; handle < samplers.size(); ++handle) {
        if (hasTexture(samplers[handle]) && dropDownItem(samplers[handle].name, handle == handle_)) choose(handle);
      }
      ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (!isStandIn(samplers[handle_])) return;
    ImGui::AlignTextToFramePadding();
    drawStandInBadge("fragstep made this picture, since it has none to read. Choose one in the Textures panel.");
    ImGui::SameLine();
  }

  static void drawIndexChoice(const char* name, int& index, int count) {
    if (count == 1) return;
    continueToolbar(scaled(110));
    ImGui::SetNextItemWidth(scaled(110));
    ImGui::PushID(name);
    ImGui::SliderInt("##index", &index, 0, count - 1, fmt::format("{} %d of {}", name, count).c_str(),
                     ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
  }

  TextureSlice drawSliceChoice(const std::shared_ptr<const Texture>& texture, ir::Scalar scalar) {
    const std::span<const TextureLevel> levels = texture->levels();
    level_ = std::min(level_, static_cast<int>(levels.size()) - 1);
    const auto textOf = [&](int level) {
      return fmt::format("Level {}: {}x{}", level, levels[level].width, levels[level].height);
    };
    if (beginDropDown("level", textOf(level_),
                      levels.size() > 1 ? "Mip level" : "The mipmap filter gives it more levels")) {
      for (int level = 0; level < std::ssize(levels); ++level) {
        if (dropDownItem(textOf(level), level == level_)) level_ = level;
      }
      ImGui::EndCombo();
    }
    const int depth = levels[level_].depth;
    slice_ = std::min(slice_, depth - 1);
    if (texture->dimension() == ir::Dimension::Cube) {
      int layer = slice_ / kCubeFaces;
      int face = slice_ % kCubeFaces;
      continueToolbar(scaled(180));
      segmentedChoice("face", kCubeFaceNames, face, "A face of the cube");
      drawIndexChoice("Layer", layer, depth / kCubeFaces);
      slice_ = layer * kCubeFaces + face;
    } else {
      drawIndexChoice(texture->dimension() == ir::Dimension::Three ? "Slice" : "Layer", slice_, depth);
    }
    return {texture, level_, slice_, scalar};
  }

  void drawShadingChoice(Workbench& bench, const TextureSlice& slice) {
    constexpr auto kChannels = std::to_array<std::string_view>({"RGB", "RGBA", "R", "G", "B", "A"});
    continueToolbar(scaled(190));
    segmentedChoice("channels", kChannels, channels_, "The channels shown");
    shading_.channel = channels_ < 2 ? Shading::kAllChannels : channels_ - 2;
    shading_.alpha = channels_ == 1 ? AlphaMode::Straight : AlphaMode::Ignored;
    continueToolbar(scaled(200));
    std::array range{shading_.black, shading_.white};
    ImGui::SetNextItemWidth(scaled(110));
    if (ImGui::DragFloat2("##range", range.data(), std::max(std::abs(range[1] - range[0]), 1e-6F) / 200, 0, 0, "%.3g",
                          ImGuiSliderFlags_NoRoundToFormat)) {
      std::tie(shading_.black, shading_.white) = std::pair(range[0], range[1]);
    }
    tooltip("The values shown as black and as white");
    ImGui::SameLine(0, scaled(4));
    const bool isUnit = shading_.black == 0 && shading_.white == 1;
    if (toggleButton("fit range", "Fit range", !isUnit,
                     isUnit ? "From the least value to the greatest" : "Back to 0 to 1")) {
      std::tie(shading_.black, shading_.white) = std::pair(0.0F, 1.0F);
      if (isUnit) {
        fitted_ = bench.debugger.tasks().start(
            [slice, shading = shading_](const std::stop_token& stop) { return slice.withFittedRange(shading, stop); });
      }
    }
    if (const Shading* fitted = fitted_.result()) {
      std::tie(shading_.black, shading_.white) = std::pair(fitted->black, fitted->white);
      fitted_ = {};
    }
  }

  // At the sample's point; or at the texels of this slice, if wrapping or an offset has put them elsewhere.
  void aimLoupe(const TextureCanvas::Subject& subject) {
    const Size size = subject.slice.size();
    const ImVec2 extent(static_cast<float>(size.width), static_cast<float>(size.height));
    const ImVec2 point(subject.footprint->point[0], subject.footprint->point[1]);
    std::optional<ImVec2> elsewhere;
    for (const SampleFootprint::Texel& texel : subject.footprint->texels) {
      if (texel.level != level_ || texel.slice != slice_) continue;
      const ImVec2 centre(static_cast<float>(texel.x) + 0.5F, static_cast<float>(texel.y) + 0.5F);
      if (ImLengthSqr(centre - point * extent) <= 1 && slice_ == subject.footprint->slice) return loupe_.magnify(point);
      elsewhere = centre / extent;
    }
    loupe_.magnify(elsewhere.value_or(point));
  }

  // In a wide area the canvases stand beside the details, and in a narrow one above them.
  void drawBody(Workbench& bench, const TextureCanvas::Subject& subject, const TextureBinding& binding) {
    const float gap = scaled(6);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const bool isWide = room.x > scaled(600);
    const bool isRead = subject.footprint != nullptr;
    ImVec2 canvas = isWide ? ImVec2(room.x - scaled(isRead ? 400 : 270) - gap, room.y) : ImVec2(room.x, room.y * 0.5F);
    if (isRead) canvas.x = std::floor(std::min((canvas.x - gap) / 2, canvas.y * 1.25F));
    whole_.draw("whole", canvas, subject, bench.debugger.tasks());
    std::optional<Pixel> pointed = whole_.pointed();
    if (isRead) {
      const std::pair sizes(subject.slice.size(), static_cast<int>(canvas.y));
      if (std::exchange(loupeSizes_, sizes) != sizes || aimsLoupe_) aimLoupe(subject);
      aimsLoupe_ = false;
      ImGui::SameLine(0, gap);
      loupe_.draw("loupe", canvas, subject, bench.debugger.tasks());
      if (!pointed) pointed = loupe_.pointed();
    }
    if (isWide) ImGui::SameLine(0, scaled(10));
    if (beginChild("details")) drawDetails(bench, subject, pointed, binding);
    ImGui::EndChild();
  }

  void drawDetails(Workbench& bench, const TextureCanvas::Subject& subject, std::optional<Pixel> pointed,
                   const TextureBinding& binding) {
    const bool hasColumns = subject.footprint != nullptr && ImGui::GetContentRegionAvail().x > scaled(560);
    if (!hasColumns) {
      drawFacts(bench, subject, pointed, binding);
    } else {
      if (beginChild("facts", {ImGui::GetContentRegionAvail().x * 0.4F, 0}))
        drawFacts(bench, subject, pointed, binding);
      ImGui::EndChild();
      ImGui::SameLine();
    }
    subject.footprint != nullptr ? drawTexelTable(bench, subject.slice) : drawHint(bench);
  }

  static void beginFact(std::string_view name) {
    label(name, palette().dimText);
    ImGui::SameLine(scaled(50));
  }

  void drawFacts(const Workbench& bench, const TextureCanvas::Subject& subject, std::optional<Pixel> pointed,
                 const TextureBinding& binding) {
    const ValueRowSpacing spacing;
    const std::string sampler = fmt::format("{}, {}", nameOf(binding.filter), nameOf(binding.wrap));
    if (const SampleFootprint* footprint = subject.footprint) {
      drawReadChoice(bench.debugger.session()->trace());
      beginFact("Point");
      drawValueWithTip(reads_[read_].sample.coordinate, bench.view.numbers());
      beginFact("Level");
      const bool isMinified = footprint->gradients && footprint->wantedLevel > footprint->level + 0.5F;
      fittedLabel(fmt::format("{:.3g}{} ({})", footprint->level,
                              isMinified ? fmt::format(", but the footprint wants {:.3g}", footprint->wantedLevel) : "",
                              sampler),
                  isMinified ? palette().warning : palette().text);
      beginFact("Result");
      drawValueWithTip(reads_[read_].sample.result, bench.view.numbers());
    }
    if (pointed) {
      codeLabel(fmt::format("{},{}", pointed->x, pointed->y), palette().dimText);
      ImGui::SameLine();
      drawValue(subject.slice.valueAt(*pointed), bench.view.numbers());
    } else {
      fittedLabel(subject.footprint == nullptr   ? fmt::format("Zoom {:.0f}% ({})", 100 * whole_.zoom(), sampler)
                  : subject.footprint->gradients ? "Blue outlines the pixel's footprint"
                                                 : "Yellow outlines the texels read",
                  palette().dimText);
    }
  }

  static void drawHint(Workbench& bench) {
    wrappedLabel(navigating()
                     ? "On the texture, Page Up and Page Down zoom, and Enter marks a texel for the arrows to move."
                     : "Point at a texel for its value. The wheel zooms, a drag pans, and a double click fits.",
                 palette().dimText);
    if (bench.debugger.session() == nullptr)
      return wrappedLabel("Click a pixel of the picture to see where its samples land.", palette().dimText);
    if (button("Go to the next sample", Icon::Target, "Shows its point, its pixel's area, and the texels' weights")) {
      bench.travel([](DebugSession& session) { seekSample(session.cursor(), Heading::Forwards); },
                   "This run reads no texture after here");
    }
  }

  void drawReadChoice(const Trace& trace) {
    const auto textOf = [&](std::size_t read) {
      return fmt::format("{} of {}: {}", read + 1, reads_.size(), trace.sources.text(reads_[read].sample.span));
    };
    if (reads_.size() == 1 || !beginDropDown("read", textOf(read_), "The samples of this statement")) return;
    for (std::size_t index = 0; index < reads_.size(); ++index) {
      if (dropDownItem(fitText(textOf(index), scaled(520)), index == read_)) chosenRead_ = index;
    }
    ImGui::EndCombo();
  }

  void drawTexelTable(const Workbench& bench, const TextureSlice& slice) {
    const Read& read = reads_[read_];
    if (!beginListTable("texels", 4)) return;
    const bool hasSlices = slice.texture->levels().front().depth > 1;
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, scaled(hasSlices ? 86 : 66));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, scaled(35));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, scaled(46));
    for (const char* title : {"Texel", "Level", "Weight", "Value"}) headerCell(title);
    forVisibleRows(read.footprint.texels.size(), [&](std::size_t row) {
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      drawTexelRow(bench, read, read.footprint.texels[row], *slice.texture);
    });
    ImGui::EndTable();
  }

  void drawTexelRow(const Workbench& bench, const Read& read, const SampleFootprint::Texel& texel,
                    const Texture& texture) {
    const UseFace code(Face::Code);
    if (listRow(false)) show(texel);
    const ImU32 ink = texel.level == level_ && texel.slice == slice_ ? palette().text : palette().dimText;
    fittedLabel(placeOfTexel(texel, texture), ink);
    ImGui::TableNextColumn();
    numberLabel(std::to_string(texel.level), ink);
    ImGui::TableNextColumn();
    numberLabel(fmt::format("{:.1f}%", 100 * texel.weight), ink);
    ImGui::TableNextColumn();
    const ir::Type& type = read.sample.result.type;
    drawValueWithTip(
        {.name = "texel", .type = type, .words = {texel.value.begin(), texel.value.begin() + type.slots()}},
        bench.view.numbers());
  }

  std::size_t handle_ = 0;
  int level_ = 0;
  int slice_ = 0;
  int channels_ = 0;
  Shading shading_;
  Task<Shading> fitted_;
  Awaited<std::pair<std::shared_ptr<const Player>, PassRun>, std::vector<TextureBinding>> bindings_;
  MomentKey moment_;
  std::vector<Read> reads_;
  std::size_t read_ = 0;
  std::optional<std::size_t> chosenRead_;  // It is shown from the next frame on.
  TextureCanvas whole_;
  TextureCanvas loupe_;
  bool aimsLoupe_ = false;
  std::pair<Size, int> loupeSizes_;  // Of its slice, and its own height.
};

}  // namespace

std::unique_ptr<Panel> makeTextureViewerPanel() { return std::make_unique<TextureViewerPanel>(); }

}  // namespace fragstep
