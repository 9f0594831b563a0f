#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "core/support/limits.h"
#include "core/system/paths.h"
#include "interpreter/scene/allowed_behaviours.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/captured_sources.h"
#include "interpreter/scene/formats/draw_json.h"
#include "interpreter/scene/formats/json_values.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/settings.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {
namespace scene_json {
namespace {

bool needVersion2(const TextureInputs& textures) {
  return std::ranges::any_of(textures, [](const auto& bound) {
    const SamplerOptions& options = bound.second.sampler;
    return options.comparison || options.wrap == Wrap::Border || options.filter == Filter::NearestMipmap ||
           bound.second.lastFrame;
  });
}

// Such a scene is written as version 1, which every release can open.
bool fitsVersion1(const Scene& scene) {
  if (scene.code.options.behaviours.any()) return false;
  for (std::size_t index = 0; index < scene.code.passes.size(); ++index) {
    const Pass& pass = scene.code.passes[index];
    const bool isLast = index + 1 == scene.code.passes.size();
    if (pass.vertex || !pass.source.part.empty() || !pass.entry.empty() || !pass.defines.empty() ||
        needVersion2(pass.textures) || (pass.kind == PassKind::Image) != isLast ||
        drawInputsOf(scene, index) != DrawInputs{}) {
      return false;
    }
  }
  return !scene.system && scene.code.passes.size() <= limits::kPasses && scene.inputs.targets.empty() &&
         scene.inputs.camera == Camera{} && !scene.inputs.standIns && scene.view.target.empty() &&
         !needVersion2(scene.textures) && scene.code.options.fills.empty();
}

class SceneWriter {
 public:
  SceneWriter(const Scene& scene, const std::string& folder)
      : scene_(scene), folder_(folder), plan_(scene), version_(fitsVersion1(scene) ? 1 : kSceneVersion) {}

  Json write() {
    root_["format"] = std::string(kSceneFormat);
    root_["version"] = version_;
    if (!scene_.title.empty()) root_["title"] = scene_.title;
    writePlaySettings();
    writeCompileSettings();
    if (scene_.code.common) root_["common"] = sourceJson(*scene_.code.common);
    if (scene_.capture) {
      writeCapture();
    } else if (scene_.system) {
      writeSystem();
    } else if (version_ == 1) {
      writePasses();
    } else {
      writeDraws();
    }
    writeDebugger();
    return std::move(root_);
  }

 private:
  Json sourceJson(const SceneSource& source) const {
    if (!source.text && source.part.empty()) return relativePath(folder_, source.path);
    Json json = source.text ? Json{{"name", source.name}, {"code", *source.text}}
                            : Json{{"file", relativePath(folder_, source.path)}};
    if (!source.part.empty()) json["part"] = source.part;
    return json;
  }

  Json sharedSourceJson(const SceneSource& source) {
    Json json = sourceJson(source);
    if (source.text && !writtenSources_.insert(source.name).second) json.erase("code");
    return json;
  }

  bool namesTarget(const std::string& name) const {
    return version_ > 1 && plan_.find(name) && std::ranges::count(scene_.code.passes, name, &Pass::name) == 0;
  }

  Json textureJson(const TextureInput& input) const {
    Json json = Json::object();
    switch (input.kind) {
      case TextureInput::Kind::File:
        for (const std::string& path : input.paths) json["file"].push_back(relativePath(folder_, path));
        if (input.paths.size() == 1) json["file"] = Json(json["file"].front());
        break;
      case TextureInput::Kind::Pass: json[namesTarget(input.name) ? "target" : "pass"] = input.name; break;
      case TextureInput::Kind::Picture: json["picture"] = input.name; break;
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
    const Pass& image = scene_.code.passes.back();
    if (scene_.code.passes.size() == 1 && image.textures.empty() && image.name == "Image") {
      root_["shader"] = sourceJson(image.source);
      return;
    }
    for (const Pass& pass : scene_.code.passes) {
      Json json{{"name", pass.name}, {"kind", std::string(nameOf(pass.kind))}};
      writeTextures(json, pass.textures);
      json["shader"] = sourceJson(pass.source);
      root_["passes"].push_back(std::move(json));
    }
  }

  void writeMeshView() {
    if (scene_.inputs.camera != Camera{}) root_["camera"] = cameraJson(scene_.inputs.camera);
    if (scene_.inputs.standIns) root_["stand_ins"] = true;
  }

  // The system's own file goes on describing the passes, so only what the user has set on them is written.
  void writeSystem() {
    writeMeshView();
    root_["shader"] = sourceJson(scene_.system->source);
    writeOverrides();
    writeMeshOfSystem();
  }

  void writeCapture() {
    if (scene_.capture->path.empty())
      throw InputError("", "a scene names its capture's file, and this capture has none");
    writeMeshView();
    root_["shader"] = relativePath(folder_, scene_.capture->path);
    if (scene_.view.target != scene_.capture->screen) writeViewedTarget();
    writeOverrides();
    for (const SceneSource* source : sourcesOf(scene_.code)) {
      if (replacesCapturedSource(*source) && writtenSources_.insert(source->name).second)
        root_["sources"][source->name] = *source->text;
    }
  }

  void writeOverrides() {
    for (std::size_t index = 0; index < scene_.code.passes.size(); ++index) {
      const Pass& pass = scene_.code.passes[index];
      const DrawInputs& inputs = drawInputsOf(scene_, index);
      Json json = Json::object();
      writeUniforms(inputs.uniforms, inputs.rgbUniforms, json);
      writeTextures(json, pass.textures);
      if (!json.empty()) root_["overrides"][pass.name] = std::move(json);
    }
  }

  void writeMeshOfSystem() {
    const Pass& last = scene_.code.passes.back();
    if (!last.vertex || scene_.system->drawOf(last.name).hasVertexStage) return;
    writtenSources_.clear();
    const Json draw = drawJson(last, drawInputsOf(scene_, scene_.code.passes.size() - 1));
    for (const char* key : {"vertex", "vertex_entry", "mesh", "attributes", "instances", "vertices", "topology",
                            "depth_test", "cull", "blend", "clear"}) {
      if (draw.contains(key)) root_[key] = draw[key];
    }
  }

  void writeViewedTarget() {
    const std::optional<std::size_t> viewed = plan_.find(scene_.view.target);
    if (viewed && std::ranges::count(plan_[*viewed].writers, plan_.passShownBy(scene_)) > 0)
      root_["target"] = scene_.view.target;
  }

  void writeDraws() {
    writeMeshView();
    for (const auto& [name, target] : scene_.inputs.targets) root_["targets"][name] = targetJson(target);
    writeViewedTarget();
    for (std::size_t index = 0; index < scene_.code.passes.size(); ++index) {
      root_["draws"].push_back(drawJson(scene_.code.passes[index], drawInputsOf(scene_, index)));
    }
  }

  Json drawJson(const Pass& pass, const DrawInputs& inputs) {
    Json json{{"name", pass.name}};
    if (pass.kind != usualKindOf(inputs)) json["kind"] = std::string(nameOf(pass.kind));
    const bool depthOnly =
        pass.source == noFragmentShader() && pass.vertex && pass.vertex->source && inputs.colourTargets;
    if (!depthOnly) json["shader"] = sharedSourceJson(pass.source);
    if (!pass.entry.empty()) json["entry"] = pass.entry;
    if (pass.vertex) {
      if (pass.vertex->source) json["vertex"] = sharedSourceJson(*pass.vertex->source);
      if (!pass.vertex->source && inputs.mesh.empty()) json["vertex"] = true;
      if (pass.vertex->source && !pass.vertex->entry.empty()) json["vertex_entry"] = pass.vertex->entry;
      if (!inputs.mesh.empty())
        json["mesh"] = isBuiltInMesh(inputs.mesh) ? inputs.mesh : relativePath(folder_, inputs.mesh);
    }
    for (const auto& [name, value] : pass.defines) json["defines"][name] = value;
    writeDrawInputs(inputs, pass.vertex.has_value(), json);
    writeUniforms(inputs.uniforms, inputs.rgbUniforms, json);
    writeTextures(json, pass.textures);
    return json;
  }

  void writeCompileSettings() {
    writeTextures(root_, scene_.textures);
    if (scene_.code.options.language) root_["language"] = std::string(nameOf(*scene_.code.options.language));
    if (scene_.code.options.host != (scene_.system ? scene_.system->host : ""))
      root_["host"] = scene_.code.options.host;
    for (const std::string& folder : scene_.code.options.includeFolders)
      root_["include"].push_back(relativePath(folder_, folder));
    for (const auto& [name, value] : scene_.code.options.defines) root_["defines"][name] = value;
    for (const auto& [name, value] : scene_.code.options.fills) root_["fills"][name] = value;
    for (const auto& [name, value] : scene_.code.options.varyings) root_["inputs"][name] = value;
    if (!scene_.code.options.entry.empty()) root_["entry"] = scene_.code.options.entry;
    if (!scene_.code.options.output.empty()) root_["output"] = scene_.code.options.output;
    if (scene_.code.options.mediump16) root_["mediump"] = 16;
    if (scene_.code.options.behaviours.any()) root_["behaviours"] = namesOf(scene_.code.options.behaviours);
    if (scene_.code.options.strictEs2) root_["strict_es2"] = true;
    if (scene_.code.options.hlsl2021) root_["hlsl"] = 2021;
  }

  void writePlaySettings() {
    const SceneInputs plain;
    root_["size"] = {scene_.inputs.size.width, scene_.inputs.size.height};
    // Frames add to the time in double precision, so it must come back exactly.
    root_["time"] = std::isfinite(scene_.inputs.time) ? Json(scene_.inputs.time) : sceneNumber(scene_.inputs.time);
    if (scene_.view.frame != 0) root_["frame"] = scene_.view.frame;
    if (scene_.inputs.mouse != plain.mouse) root_["mouse"] = sceneNumbers(scene_.inputs.mouse);
    if (scene_.inputs.date) root_["date"] = scene_.inputs.date->text();
    for (const int key : scene_.inputs.keys) root_["keys"].push_back(key);
    writeUniforms(scene_.inputs.uniforms, scene_.inputs.rgbUniforms, root_);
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
  TargetPlan plan_;
  int version_;
  std::set<std::string> writtenSources_;
  Json root_ = Json::object();
};

}  // namespace
}  // namespace scene_json

void writeTextureOptions(const TextureInput& input, Json& json) {
  if (input.sampler.filter) json["filter"] = std::string(nameOf(*input.sampler.filter));
  if (input.sampler.wrap) json["wrap"] = std::string(nameOf(*input.sampler.wrap));
  if (input.sampler.srgb) json["srgb"] = *input.sampler.srgb;
  if (input.sampler.vflip) json["vflip"] = *input.sampler.vflip;
  if (input.sampler.comparison) json["compare"] = std::string(nameOf(*input.sampler.comparison));
  if (input.lastFrame) json["last_frame"] = true;
  if (input.dimension) json["type"] = std::string(nameOfDimension(*input.dimension));
  if (input.layers > 0) json["layers"] = input.layers;
}

std::string writeSceneJson(const Scene& scene, const std::string& folder) {
  return prettyJson(scene_json::SceneWriter(scene, folder).write());
}

}  // namespace fragstep
