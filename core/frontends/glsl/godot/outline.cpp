#include "core/frontends/glsl/godot/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/frontends/glsl/godot/words.h"
#include "core/support/typed_text.h"

namespace fragstep::check::godot {
namespace {

constexpr auto kRefusedTypes = std::to_array<std::string_view>({"sky", "particles", "fog", "texture_blit"});
constexpr auto kOnlyInSpatial = std::to_array<std::string_view>(
    {"ALBEDO", "ALPHA", "EMISSION", "ROUGHNESS", "METALLIC", "POSITION", "VIEW", "VIEW_MATRIX", "INV_VIEW_MATRIX",
     "MODELVIEW_MATRIX", "PROJECTION_MATRIX", "INV_PROJECTION_MATRIX", "CAMERA_POSITION_WORLD", "NODE_POSITION_WORLD",
     "VIEWPORT_SIZE", "TANGENT", "DIFFUSE_LIGHT", "SPECULAR_LIGHT", "ATTENUATION"});

bool isSetting(const syntax::Declaration& declaration, std::string_view keyword) {
  return declaration.kind == syntax::Declaration::Kind::Setting && declaration.type.name.text == keyword;
}

void readProcessors(Context& context, const syntax::Tree& tree, Outline& outline) {
  for (const syntax::Declaration* declaration : tree.globals) {
    if (!outline.processors.contains("vertex")) {
      for (const syntax::Declarator& one : declaration->declarators) outline.declaredBeforeVertex.insert(one.name.text);
    }
    const std::string_view name = nameOfDeclaration(*declaration);
    if (declaration->body == nullptr || !isProcessor(name)) continue;
    if (declaration->type.name.text != "void" || !declaration->parameters.empty()) {
      context.error(declaration->declarators.front().name.span, "Godot calls '{0}', so it must be 'void {0}()'", name);
      continue;
    }
    outline.processors.insert(name);
    addWordsOf(*declaration, outline.usedByProcessors);
    if (name == "vertex") addWordsOf(*declaration, outline.usedByVertex);
  }
}

// An include does not say which type of shader it is for.
bool looksSpatial(const syntax::Tree& tree, const Outline& outline) {
  const std::vector<std::string_view> ofCanvas = renderModesOf(false);
  for (const syntax::Declaration* declaration : tree.globals) {
    if (!isSetting(*declaration, "render_mode")) continue;
    for (const syntax::Declarator& mode : declaration->declarators) {
      if (std::ranges::count(ofCanvas, mode.name.text) == 0) return true;
    }
  }
  return std::ranges::any_of(kOnlyInSpatial,
                             [&](std::string_view name) { return outline.usedByProcessors.contains(name); });
}

bool readType(Context& context, const syntax::Tree& tree, Outline& outline) {
  const auto declaresType = [](const syntax::Declaration* one) { return isSetting(*one, "shader_type"); };
  const auto found = std::ranges::find_if(tree.globals, declaresType);
  outline.typeSpan = context.startOfUserText();
  if (found == tree.globals.end()) {
    outline.isInclude = lowerCase(context.module.sources.file(outline.typeSpan.file).name).ends_with(".gdshaderinc");
    outline.spatial = looksSpatial(tree, outline);
    if (!outline.isInclude && !tree.damaged) {
      context.error(outline.typeSpan,
                    "a Godot shader must begin with 'shader_type canvas_item;' or "
                    "'shader_type spatial;'");
    }
    return true;
  }
  if (const auto again = std::find_if(found + 1, tree.globals.end(), declaresType); again != tree.globals.end()) {
    context.error((*again)->span, "the shader's type is already given, at {}",
                  context.module.sources.describe((*found)->span));
  }
  const syntax::Name& type = (*found)->declarators.front().name;
  outline.typeSpan = type.span;
  outline.spatial = type.text == "spatial";
  if (std::ranges::count(kRefusedTypes, type.text) == 0) {
    return checkWordAmong(context, type, "shader type", {"canvas_item", "spatial"});
  }
  context.error(type.span, "Godot's '{}' shaders are not supported; 'canvas_item' and 'spatial' shaders are",
                type.text);
  return false;
}

void readModes(Context& context, const syntax::Tree& tree, Outline& outline) {
  for (const syntax::Declaration* declaration : tree.globals) {
    const bool ofStencil = isSetting(*declaration, "stencil_mode");
    if (!ofStencil && !isSetting(*declaration, "render_mode")) continue;
    const std::vector<std::string_view> known = ofStencil ? stencilModes() : renderModesOf(outline.spatial);
    for (const syntax::Declarator& declarator : declaration->declarators) {
      const syntax::Name& mode = declarator.name;
      const bool isReference = !mode.text.empty() && std::isdigit(static_cast<unsigned char>(mode.text[0])) != 0;
      if (ofStencil && isReference) continue;
      if (checkWordAmong(context, mode, ofStencil ? "stencil mode" : "render mode", known) && !ofStencil) {
        outline.modes.push_back(mode);
      }
    }
  }
}

}  // namespace

bool Outline::hasMode(std::string_view mode) const { return std::ranges::count(modes, mode, &syntax::Name::text) > 0; }

bool Outline::isLit() const {
  return !hasMode("unshaded") && (spatial || processors.contains("light") || hasMode("light_only"));
}

DeclaredDraw Outline::draw() const {
  if (!spatial) return {.onMesh = processors.contains("vertex")};
  // A quad that is put straight into clip space has its faces flipped in Godot's editor, or it would be culled.
  const bool coversScreen = usedByVertex.contains("POSITION") && !usedByVertex.contains("PROJECTION_MATRIX");
  using Culled = DeclaredDraw::Culled;
  return {.onMesh = true,
          .culled = hasMode("cull_disabled") || coversScreen ? Culled::None
                    : hasMode("cull_front")                  ? Culled::Front
                                                             : Culled::Back,
          .testsDepth = !hasMode("depth_test_disabled"),
          .writesDepth = !hasMode("depth_draw_never"),
          .wireframe = hasMode("wireframe")};
}

std::optional<Outline> readOutline(Context& context, const syntax::Tree& tree) {
  Outline outline;
  readProcessors(context, tree, outline);
  if (!readType(context, tree, outline)) return std::nullopt;
  readModes(context, tree, outline);
  return outline;
}

void noteDifferences(Context& context, const Outline& outline) {
  if (outline.draw().onMesh && !context.module.rasterised) {
    context.diagnostics.add(outline.typeSpan, {.severity = Severity::Warning,
                                               .kind = ProblemKind::WantsMesh,
                                               .message = "the shader is drawn without a mesh, so it has no vertices",
                                               .parts = {""}});
  }
  if (outline.isLit()) {
    context.diagnostics.note(
        outline.typeSpan, "the lighting is fragstep's, not Godot's: one plain light, with no shadows or reflections");
  }
  for (const syntax::Name& mode : outline.modes) {
    if (mode.text.starts_with("blend_") && mode.text != "blend_mix" && mode.text != "blend_disabled") {
      context.diagnostics.note(mode.span, fmt::format("the picture is the shader's output, before '{}'", mode.text));
    }
  }
}

bool isProcessor(std::string_view name) { return name == "vertex" || name == "fragment" || name == "light"; }

std::string_view nameOfDeclaration(const syntax::Declaration& declaration) {
  return declaration.declarators.empty() ? "" : declaration.declarators.front().name.text;
}

void addWordsOf(const syntax::Declaration& declaration, Words& words) {
  std::string_view previous;
  for (const Token& token : declaration.tokens) {
    if (token.kind == TokenKind::Word && previous != ".") words.insert(token.text);
    previous = token.text;
  }
}

}  // namespace fragstep::check::godot
