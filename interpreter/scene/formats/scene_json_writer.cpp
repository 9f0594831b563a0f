#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "core/system/paths.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/settings.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

// A value that came from a float, as those of the window's sliders do, is written as briefly as that float.
Json sceneNumber(double value) {
  const bool negativeZero = value == 0 && std::signbit(value);
  if (value == std::trunc(value) && std::abs(value) < 1e15 && !negativeZero) return static_cast<std::int64_t>(value);
  const auto narrow = static_cast<float>(value);
  return !std::isfinite(value) || narrow == value ? floatToJson(narrow) : Json(value);
}

template <class Numbers>
Json sceneNumbers(const Numbers& values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(sceneNumber(value));
  return list;
}

class SceneWriter {
 public:
  SceneWriter(const Scene& scene, const std::string& folder) : scene_(scene), folder_(folder) {}

  Json write() {
    root_["format"] = std::string(kSceneFormat);
    root_["version"] = kSceneVersion;
    if (!scene_.title.empty()) root_["title"] = scene_.title;
    writePlaySettings();
    writeCompileSettings();
    writePasses();
    writeDebugger();
    return std::move(root_);
  }

 private:
  Json sourceJson(const SceneSource& source) const {
    if (!source.text) return relativePath(folder_, source.path);
    return {{"name", source.name}, {"code", *source.text}};
  }

  Json textureJson(const TextureInput& input) const {
    Json json = Json::object();
    switch (input.kind) {
      case TextureInput::Kind::File:
        for (const std::string& path : input.paths) json["file"].push_back(relativePath(folder_, path));
        if (input.paths.size() == 1) json["file"] = Json(json["file"].front());
        break;
      case TextureInput::Kind::Pass: json["pass"] = input.name; break;
      case TextureInput::Kind::Keyboard: json["keyboard"] = true; break;
      case TextureInput::Kind::Missing: json["missing"] = input.name; break;
    }
    writeTextureOptions(input, json);
    return json.size() == 1 && json.contains("file") ? json["file"] : json;
  }

  void writeTextures(Json& parent, const TextureInputs& inputs) const {
    for (const auto& [name, input] : inputs) parent["textures"][name] = textureJson(input);
  }

  void writePasses() {
    if (scene_.code.common) root_["common"] = sourceJson(*scene_.code.common);
    const Pass& image = scene_.code.passes.back();
    if (scene_.code.passes.size() == 1 && image.textures.empty() && image.name == "Image") {
      root_["shader"] = sourceJson(image.source);
      return;
    }
    for (const Pass& pass : scene_.code.passes) {
      const char* kind =
          pass.kind == PassKind::Image ? "image" : (pass.kind == PassKind::Buffer ? "buffer" : "cubemap");
      Json json{{"name", pass.name}, {"kind", kind}};
      writeTextures(json, pass.textures);
      json["shader"] = sourceJson(pass.source);
      root_["passes"].push_back(std::move(json));
    }
  }

  void writeCompileSettings() {
    writeTextures(root_, scene_.textures);
    if (scene_.code.options.language) root_["language"] = std::string(nameOf(*scene_.code.options.language));
    if (!scene_.code.options.host.empty()) root_["host"] = scene_.code.options.host;
    for (const std::string& folder : scene_.code.options.includeFolders)
      root_["include"].push_back(relativePath(folder_, folder));
    for (const auto& [name, value] : scene_.code.options.defines) root_["defines"][name] = value;
    for (const auto& [name, value] : scene_.code.options.varyings) root_["inputs"][name] = value;
    if (!scene_.code.options.entry.empty()) root_["entry"] = scene_.code.options.entry;
    if (!scene_.code.options.output.empty()) root_["output"] = scene_.code.options.output;
    if (scene_.code.options.mediump16) root_["mediump"] = 16;
    if (scene_.code.options.strictEs2) root_["strict_es2"] = true;
  }

  void writePlaySettings() {
    const SceneInputs plain;
    root_["size"] = {scene_.inputs.size.width, scene_.inputs.size.height};
    // Frames add to the time in double precision, so it must come back exactly.
    root_["time"] = std::isfinite(scene_.inputs.time) ? Json(scene_.inputs.time) : sceneNumber(scene_.inputs.time);
    if (scene_.view.frame != 0) root_["frame"] = scene_.view.frame;
    if (scene_.inputs.mouse != plain.mouse) root_["mouse"] = sceneNumbers(scene_.inputs.mouse);
    for (const int key : scene_.inputs.keys) root_["keys"].push_back(key);
    // Indexing an ordered object searches its keys, which would be quadratic here.
    Json::object_t uniforms;
    uniforms.reserve(scene_.inputs.uniforms.size());
    for (const auto& [name, values] : scene_.inputs.uniforms) {
      if (const auto colours = scene_.inputs.rgbUniforms.contains(name) ? hexColoursOf(values) : std::nullopt) {
        uniforms.emplace_back(name, *colours);
      } else {
        uniforms.emplace_back(name, values.size() == 1 ? sceneNumber(values.front()) : sceneNumbers(values));
      }
    }
    if (!uniforms.empty()) root_["uniforms"] = std::move(uniforms);
    if (!scene_.view.pass.empty() && findPass(scene_.code, scene_.view.pass)) root_["pass"] = scene_.view.pass;
    if (scene_.view.face != 0) root_["face"] = scene_.view.face;
    if (scene_.inputs.cubeSide != plain.cubeSide) root_["cube_size"] = scene_.inputs.cubeSide;
  }

  void writeDebugger() {
    const DebuggerState& state = scene_.debugger;
    if (state.pixel) root_["debugger"]["pixel"] = {state.pixel->x, state.pixel->y};
    for (const SavedBreakpoint& breakpoint : state.breakpoints) {
      const bool embedded = isInlineSource(scene_.code, breakpoint.file);
      Json json = Json::object();
      if (!breakpoint.file.empty()) json["file"] = embedded ? breakpoint.file : relativePath(folder_, breakpoint.file);
      json["line"] = breakpoint.line;
      if (!breakpoint.condition.empty()) json["condition"] = breakpoint.condition;
      if (!breakpoint.hitCount.empty()) json["hit_count"] = breakpoint.hitCount;
      if (!breakpoint.logMessage.empty()) json["log"] = breakpoint.logMessage;
      if (!breakpoint.enabled) json["enabled"] = false;
      root_["debugger"]["breakpoints"].push_back(std::move(json));
    }
    for (const std::string& watch : state.watches) root_["debugger"]["watches"].push_back(watch);
  }

  const Scene& scene_;
  const std::string& folder_;
  Json root_ = Json::object();
};

}  // namespace

void writeTextureOptions(const TextureInput& input, Json& json) {
  if (input.sampler.filter) json["filter"] = std::string(nameOf(*input.sampler.filter));
  if (input.sampler.wrap) json["wrap"] = std::string(nameOf(*input.sampler.wrap));
  if (input.sampler.srgb) json["srgb"] = *input.sampler.srgb;
  if (input.sampler.vflip) json["vflip"] = *input.sampler.vflip;
  if (input.sampler.comparison) json["compare"] = std::string(nameOf(*input.sampler.comparison));
  if (input.dimension) json["type"] = std::string(nameOfDimension(*input.dimension));
  if (input.layers > 0) json["layers"] = input.layers;
}

std::string writeSceneJson(const Scene& scene, const std::string& folder) {
  return prettyJson(SceneWriter(scene, folder).write());
}

}  // namespace fragstep
