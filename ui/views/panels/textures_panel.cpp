#include <fmt/format.h>

#include <algorithm>

#include "core/frontends/front_ends.h"
#include "core/system/paths.h"
#include "interpreter/debugger/frame_outline.h"
#include "interpreter/scene/pictures/picture_file.h"
#include "interpreter/scene/settings.h"
#include "interpreter/scene/texture_edits.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/picture/thumbnails.h"
#include "ui/views/textures/picture_previews.h"

namespace fragstep {
namespace {

bool worthListing(const SamplerInfo& sampler) { return sampler.used || sampler.input || sampler.standIn; }

// SkSL children that are bound to code, and so are no textures.
std::vector<SamplerInfo> codeChildren(const Debugger& debugger) {
  const Player& player = *debugger.program().player();
  const std::size_t pass = inspectedRun(debugger).pass;
  std::vector<SamplerInfo> children;
  if (!traitsOf(player.pass(pass).language).childEffects) return children;
  const std::vector<SamplerInfo>& samplers = player.samplers(pass);
  for (const auto& [name, input] : texturesOf(player.scene(), pass)) {
    if (input.paths.size() != 1 || std::ranges::find(samplers, name, &SamplerInfo::name) != samplers.end()) continue;
    children.push_back({.name = name, .input = input, .description = input.paths.front()});
  }
  return children;
}

std::vector<ShadedFrame> textureThumbnails(const Player& player, PassRun run, const PlayOptions& options) {
  std::vector<ShadedFrame> frames;
  for (const TextureBinding& binding : player.bindings(run, options).textures) {
    frames.emplace_back();
    if (!binding.texture) continue;
    const TextureLevel& level = binding.texture->levels().front();
    frames.back() = Thumbnails::shrink({level.width, level.height}, level.texels);
  }
  return frames;
}

// Changes a sampler's input in the pass that is shown, and in no other pass.
void changeInput(Workbench& bench, const SamplerInfo& sampler, const std::function<void(TextureInput&)>& change) {
  TextureInput input = sampler.input.value_or(TextureInput{});
  change(input);
  bench.changeScene([name = sampler.name, input, pass = inspectedRun(bench.debugger).pass](Scene& scene) {
    setPassTexture(scene, pass, name, input);
  });
}

void askForPicture(Workbench& bench, const SamplerInfo& sampler) {
  const bool onDisk = sampler.input && sampler.input->kind == TextureInput::Kind::File && !sampler.input->paths.empty();
  const std::string folder = onDisk ? folderOf(sampler.input->paths.front()) : "";
  const auto bind = [&bench, sampler](const std::string& path) {
    bench.changeScene([sampler, path, pass = inspectedRun(bench.debugger).pass](Scene& scene) {
      bindPicture(scene, pass, sampler, path);
    });
  };
  const auto previews = std::make_shared<PicturePreviews>(bench.debugger.tasks());
  bench.requests.askForFile.post(
      {{.title = "Choose what " + sampler.name + " reads",
        .suggestion = folder,
        .hint = "A picture may be " + readablePictureFormats() + ".",
        .preview = [previews](const std::string& path, ImRect box) { return previews->draw(path, box); }},
       bind});
}

template <class Option>
void drawSamplerOption(Workbench& bench, const SamplerInfo& sampler, const char* id,
                       std::optional<Option> SamplerOptions::* field, std::initializer_list<Option> options) {
  const Option current = (sampler.input->sampler.*field).value_or(*options.begin());
  ImGui::SameLine(0, scaled(2));
  if (!beginDropDown(id, nameOf(current), id)) return;
  for (const Option option : options) {
    if (dropDownItem(nameOf(option), option == current)) {
      changeInput(bench, sampler, [&](TextureInput& input) { input.sampler.*field = option; });
    }
  }
  ImGui::EndCombo();
}

void drawCapturedReading(Workbench& bench, const SamplerInfo& sampler) {
  const Player& player = *bench.debugger.program().player();
  const std::size_t pass = inspectedRun(bench.debugger).pass;
  ImGui::SameLine();
  if (!texturesOf(player.scene(), pass).contains(sampler.name))
    return fittedLabel(recordedReadingOf(player, pass, sampler), palette().dimText);
  if (!iconButton("reset", Icon::Restart, "Back to the program's texture", palette().dimText)) return;
  bench.changeScene([pass, name = sampler.name](Scene& scene) {
    scene.textures.erase(name);
    if (pass < scene.code.passes.size()) scene.code.passes[pass].textures.erase(name);
  });
}

class TexturesPanel : public Panel {
 public:
  TexturesPanel() : Panel("Textures", Topic::Inputs) {}

  bool relevant(const Workbench& bench) const override { return count(bench.debugger) > 0; }
  TabLabel tab(const Workbench& bench) const override { return {name(), std::to_string(count(bench.debugger))}; }

  void draw(Workbench& bench) override {
    if (count(bench.debugger) == 0)
      return emptyState("This shader has no sampler. Declare one to choose it a picture.");
    thumbnails_.update(bench.debugger, textureThumbnails, inspectedRun(bench.debugger).pass);
    const std::vector<SamplerInfo>& samplers =
        bench.debugger.program().player()->samplers(inspectedRun(bench.debugger).pass);
    int childId = 0;  // Counts down from 0, to stay clear of the samplers' ImGui IDs.
    for (const SamplerInfo& child : codeChildren(bench.debugger)) {
      ImGui::PushID(--childId);
      drawChild(bench, child);
      ImGui::PopID();
    }
    std::vector<std::size_t> handles;
    for (std::size_t handle = 0; handle < samplers.size(); ++handle) {
      if (worthListing(samplers[handle])) handles.push_back(handle);
    }
    forVisibleRows(handles.size(), [&](std::size_t row) { drawSampler(bench, samplers[handles[row]], handles[row]); });
  }

 private:
  static std::ptrdiff_t count(const Debugger& debugger) {
    if (!debugger.program().player()) return 0;
    const std::vector<SamplerInfo>& samplers = debugger.program().player()->samplers(inspectedRun(debugger).pass);
    return std::count_if(samplers.begin(), samplers.end(), worthListing) + std::ssize(codeChildren(debugger));
  }

  static void drawChild(Workbench& bench, const SamplerInfo& child) {
    if (button("Replace…")) askForPicture(bench, child);
    ImGui::SameLine();
    label(child.name);
    ImGui::SameLine();
    fittedLabel(shortFileName(child.description), palette().dimText);
  }

  void drawSampler(Workbench& bench, const SamplerInfo& sampler, std::size_t handle) const {
    const float height = ImGui::GetTextLineHeightWithSpacing() + ImGui::GetFrameHeight();
    const bool flipped =
        bench.origin() == ir::Origin::BottomLeft && sampler.type.opaque().dimension != ir::Dimension::Cube;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    thumbnails_.draw(handle, {height * 1.2F, height}, flipped);
    ImGui::SetCursorScreenPos(corner);
    if (hitArea("view", {height * 1.2F, height})) {
      bench.requests.viewTexture.post(handle);
      bench.requests.showPanel.post(std::string(kTextureViewer));
    }
    if (ImGui::IsItemHovered()) {
      ImGui::BeginTooltip();
      label("Click to see its texels");
      thumbnails_.draw(handle, {scaled(192), scaled(192)}, flipped);
      ImGui::EndTooltip();
    }
    ImGui::SameLine();
    ImGui::BeginGroup();
    codeLabel(sampler.name, palette().text);
    ImGui::SameLine();
    if (isStandIn(sampler)) {
      drawStandInBadge("fragstep made this picture, since it has none to read");
      ImGui::SameLine();
    }
    const std::string source =
        sampler.input && sampler.input->kind == TextureInput::Kind::Missing ? "for " + sampler.input->name
        : sampler.input && sampler.input->kind == TextureInput::Kind::File  ? shortFileName(sampler.description)
                                                                            : sampler.description;
    const bool missing = !sampler.input || sampler.input->kind == TextureInput::Kind::Missing;
    fittedLabel(
        sampler.size.pixels() > 0 ? fmt::format("{}, {}x{}", source, sampler.size.width, sampler.size.height) : source,
        missing ? palette().warning : palette().dimText);
    if (button(missing ? "Choose…" : "Replace…")) askForPicture(bench, sampler);
    if (showsCapture(bench)) {
      drawCapturedReading(bench, sampler);
    } else if (sampler.input) {
      drawSamplerOption(bench, sampler, "Filter", &SamplerOptions::filter,
                        {Filter::Linear, Filter::Nearest, Filter::Mipmap, Filter::NearestMipmap});
      drawSamplerOption(bench, sampler, "Wrap", &SamplerOptions::wrap,
                        {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror, Wrap::Border});
    }
    ImGui::EndGroup();
  }

  Thumbnails thumbnails_;
};

}  // namespace

std::unique_ptr<Panel> makeTexturesPanel() { return std::make_unique<TexturesPanel>(); }

}  // namespace fragstep
