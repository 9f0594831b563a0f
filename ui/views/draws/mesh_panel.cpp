#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>

#include "interpreter/scene/meshes/attributes.h"
#include "ui/documents/draw_settings.h"
#include "ui/model/cached.h"
#include "ui/model/draw_actions.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/draws/draw_panels.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// Starts a row of the form; the control that is drawn next fills the rest.
void formRow(std::string_view name, ImU32 colour = palette().dimText) {
  const float width = std::min(scaled(100), ImGui::GetContentRegionAvail().x * 0.4F);
  const float left = ImGui::GetCursorPosX();
  const std::string shown = fitText(name, width - scaled(4));
  ImGui::AlignTextToFramePadding();
  label(shown, colour);
  if (shown != name) tooltip(name);
  ImGui::SameLine(left + width);
}

void formNote(std::string_view text, ImU32 colour) {
  ImGui::SameLine();
  fittedLabel(text, colour);
}

void setDrawSetting(Workbench& bench, std::string_view name, std::optional<std::string> text) {
  bench.changeScene([pass = shownPass(bench), name = std::string(name), text = std::move(text)](Scene& scene) {
    applyDrawSetting(scene, pass, name, text);
  });
}

std::string primitivesText(const Mesh& mesh) {
  constexpr std::array kKinds{"point", "line", "triangle"};
  return fmt::format("{} {}{}", grouped(mesh.primitives()), kKinds.at(static_cast<std::size_t>(mesh.corners - 1)),
                     mesh.primitives() == 1 ? "" : "s");
}

// Null while the scene that was asked for has no program yet, or has other passes than the last program.
const Player* playerOfPass(const Workbench& bench, std::size_t pass) {
  const Player* player = bench.debugger.program().player().get();
  return player != nullptr && pass < player->compiled()->passes.size() ? player : nullptr;
}

void drawDrawChoice(Workbench& bench, std::size_t shown) {
  const Scene& scene = bench.debugger.scene();
  const auto title = [&](std::size_t pass) { return fmt::format("{}: {}", pass, scene.code.passes[pass].name); };
  formRow("Draw");
  if (!beginDropDown("draw", title(shown), "Shows the frame as this draw leaves it")) return;
  for (std::size_t pass = 0; pass < scene.code.passes.size(); ++pass) {
    const Player* player = playerOfPass(bench, pass);
    const std::shared_ptr<const Mesh> mesh = player != nullptr ? player->mesh(pass) : nullptr;
    const std::string what = mesh                             ? primitivesText(*mesh)
                             : scene.code.passes[pass].vertex ? "no mesh"
                                                              : "covers its target";
    if (dropDownItem(fmt::format("{}, {}", title(pass), what), pass == shown)) {
      bench.changeScene([name = scene.code.passes[pass].name](Scene& changed) { changed.view.pass = name; });
    }
  }
  ImGui::EndCombo();
}

void drawMeshChoice(Workbench& bench, std::size_t pass) {
  const bool hasVertex = bench.debugger.scene().code.passes[pass].vertex.has_value();
  const std::string& name = drawInputsOf(bench.debugger.scene(), pass).mesh;
  formRow("Mesh");
  const std::string shown = !hasVertex ? "none" : name.empty() ? "automatic" : shortFileName(name);
  if (beginDropDown("mesh", shown, "You can also drop an OBJ, glTF or GLB file on the window")) {
    const auto offer = [&](std::string_view text, std::string_view mesh) {
      if (dropDownItem(text, hasVertex && name == mesh))
        changeDraw(bench, [mesh](DrawInputs& draw) { draw.mesh = mesh; });
    };
    offer("automatic", "");
    for (const std::string_view shape : builtInMeshNames()) offer(shape, shape);
    if (dropDownItem("From a file…", false)) askForMesh(bench);
    ImGui::EndCombo();
  }
  const Player* player = playerOfPass(bench, pass);
  if (!hasVertex || player == nullptr || !player->pass(pass).vertex) return;
  if (drawInputsOf(player->scene(), pass).mesh != name) {
    if (bench.debugger.busy()) formNote("reading…", palette().dimText);
  } else if (const std::shared_ptr<const Mesh> mesh = player->mesh(pass)) {
    formNote(name.empty() ? player->meshName(pass) + ", " + primitivesText(*mesh) : primitivesText(*mesh),
             palette().dimText);
  } else if (!name.empty()) {
    formNote("unreadable: see Messages", palette().error);
  }
}

void drawVertexChoice(Workbench& bench, std::size_t pass, const std::optional<std::string>& beside) {
  const std::optional<VertexCode>& vertex = bench.debugger.scene().code.passes[pass].vertex;
  const Player* player = playerOfPass(bench, pass);
  const bool hasOwn = player != nullptr && player->pass(pass).declaredDraw;
  const std::string shown = !vertex          ? "none"
                            : vertex->source ? shortFileName(vertex->source->name)
                            : hasOwn         ? "the shader's own"
                                             : "made to fit";
  formRow("Vertex shader");
  if (!beginDropDown("vertex", shown, "You can also drop a vertex shader on the window")) return;
  if (beside && dropDownItem(shortFileName(*beside), shortFileName(*beside) == shown)) useVertexShader(bench, *beside);
  if (dropDownItem(hasOwn ? "The shader's own" : "Made to fit this shader's inputs", vertex && !vertex->source))
    useVertexShader(bench, "");
  if (dropDownItem("From a file…", false)) askForVertexShader(bench);
  if (dropDownItem("None: cover the picture", !vertex)) dropVertexShader(bench);
  ImGui::EndCombo();
}

void drawStateChoices(Workbench& bench, const DrawInputs& draw) {
  for (const StateChoice& choice : stateChoices()) {
    const std::string_view current = choice.formOf(draw.state);
    formRow(choice.title);
    if (!beginDropDown(choice.title, current, {})) continue;
    for (const std::string_view form : choice.forms) {
      if (dropDownItem(form, form == current)) setDrawSetting(bench, choice.name, std::string(form));
    }
    ImGui::EndCombo();
  }
  formRow("Clear to");
  Colour colour = draw.clear.colour.value_or(Colour{});
  ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x, scaled(240)));
  if (ImGui::ColorEdit4("##clear", colour.data(),
                        ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_AlphaBar)) {
    changeDraw(bench, [colour](DrawInputs& changed) { changed.clear.colour = colour; });
  }
}

class MeshPanel : public Panel {
 public:
  MeshPanel() : Panel("Mesh", Topic::Inputs) {}

  bool relevant(const Workbench& bench) const override {
    const Scene& scene = bench.debugger.scene();
    if (scene.capture) return false;
    return std::ranges::any_of(scene.code.passes, [](const Pass& pass) { return pass.vertex.has_value(); }) ||
           isSuggested(bench, ProblemKind::WantsMesh);
  }

  void draw(Workbench& bench) override {
    if (!bench.debugger.hasScene()) return emptyState("A trace holds no mesh.");
    if (showsCapture(bench)) return emptyState("A captured draw keeps its mesh. The State panel describes it.");
    const Scene& scene = bench.debugger.scene();
    const std::size_t pass = shownPass(bench);
    const Key key{bench.debugger.program().player(), pass};
    if (scene.code.passes.size() > 1) drawDrawChoice(bench, pass);
    drawMeshChoice(bench, pass);
    drawVertexChoice(bench, pass, beside_.get(key, [&] { return vertexShaderToOffer(bench); }));
    if (!scene.code.passes[pass].vertex) return;
    formRow("Unset inputs");
    if (bool standIns = scene.inputs.standIns; ImGui::Checkbox("Use stand-ins", &standIns)) {
      bench.changeScene([standIns](Scene& changed) { changed.inputs.standIns = standIns; });
    }
    tooltip("Fills unset lights, colours and textures with marked values, so that a lit object appears");
    const Player* player = playerOfPass(bench, pass);
    const std::span<const AttributeMatch> matches =
        player != nullptr ? player->attributes(pass) : std::span<const AttributeMatch>();
    if (!matches.empty()) heading("Attributes");
    for (int index = 0; index < std::ssize(matches); ++index) {
      ImGui::PushID(index);
      drawAttribute(bench, matches[index]);
      ImGui::PopID();
    }
    heading("State");
    drawStateChoices(bench, drawInputsOf(scene, pass));
    formRow("Instances");
    drawTypedSetting(bench, "instances", std::to_string(drawInputsOf(scene, pass).instances), scaled(70));
  }

 private:
  using Key = std::pair<std::shared_ptr<const Player>, std::size_t>;

  // What is typed takes effect on Enter, or on leaving the field.
  void drawTypedSetting(Workbench& bench, const std::string& name, std::string text, float width) {
    ImGui::SetNextItemWidth(width);
    if (textField("##typed", text, "")) typed_ = text;
    if (ImGui::IsItemActivated()) typed_ = text;
    if (ImGui::IsItemDeactivatedAfterEdit()) setDrawSetting(bench, name, typed_);
  }

  void drawAttribute(Workbench& bench, const AttributeMatch& match) {
    using Source = AttributeFeed::Source;
    const std::string setting = "attribute " + match.name;
    const bool numbers = match.feed.source == Source::Numbers;
    const bool unset = match.reason == AttributeMatch::Reason::Nothing;
    formRow(match.name, palette().syntax.type);
    if (beginDropDown("feed", unset ? "nothing" : numbers ? "numbers" : textOf(match.feed), match.type.name())) {
      if (dropDownItem("By its name", false)) setDrawSetting(bench, setting, std::nullopt);
      for (const Source source : {Source::Positions, Source::Normals, Source::Uvs, Source::FlippedUvs, Source::Tangents,
                                  Source::Bitangents, Source::Colours}) {
        const std::string text = textOf({source});
        if (dropDownItem(text, source == match.feed.source)) setDrawSetting(bench, setting, text);
      }
      if (dropDownItem("numbers", numbers && !unset)) {
        AttributeFeed feed = numbers ? match.feed : AttributeFeed();
        feed.numbers.resize(match.type.slots());
        setDrawSetting(bench, setting, textOf(feed));
      }
      ImGui::EndCombo();
    }
    if (numbers && !unset) {
      ImGui::SameLine();
      drawTypedSetting(bench, setting, textOf(match.feed), -1);
    } else if (!match.used) {
      formNote("never read", palette().faintText);
    } else if (unset || match.reason == AttributeMatch::Reason::Guess) {
      formNote(unset ? "unset" : "a guess", palette().warning);
    }
  }

  Cached<Key, std::optional<std::string>> beside_;
  std::string typed_;
};

}  // namespace

std::unique_ptr<Panel> makeMeshPanel() { return std::make_unique<MeshPanel>(); }

}  // namespace fragstep
