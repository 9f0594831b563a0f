#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"
#include "core/support/typed_text.h"
#include "core/system/paths.h"
#include "interpreter/scene/allowed_behaviours.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/captured_sources.h"
#include "interpreter/scene/formats/draw_json.h"
#include "interpreter/scene/formats/json_values.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/scene_limits.h"
#include "interpreter/scene/settings.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {
namespace scene_json {
namespace {

class SceneReader {
 public:
  SceneReader(const JsonNode& root, const std::string& path) : root_(root), path_(path), folder_(folderOf(path)) {}

  Scene read(const ShaderOpener& openShader) {
    checkVersion();
    root_.allowKeys({"$schema",   "format",     "version",      "title",      "shader",     "common",    "passes",
                     "language",  "host",       "include",      "defines",    "inputs",     "entry",     "output",
                     "mediump",   "strict_es2", "hlsl",         "behaviours", "date",       "overrides", "textures",
                     "size",      "time",       "frame",        "mouse",      "keys",       "uniforms",  "pass",
                     "face",      "cube_size",  "debugger",     "draws",      "targets",    "target",    "camera",
                     "stand_ins", "vertex",     "vertex_entry", "mesh",       "attributes", "instances", "vertices",
                     "topology",  "depth_test", "cull",         "blend",      "clear",      "fills",     "sources"});
    if (const auto draws = root_.find("draws")) {
      readDraws(*draws);
    } else {
      readPasses(openShader);
      readDrawing(root_, scene_.code.passes.size() - 1);
    }
    if (const auto common = root_.find("common")) scene_.code.common = sourceAt(*common, "Common");
    if (const auto sources = root_.find("sources")) readCapturedSources(*sources);
    if (const auto overrides = root_.find("overrides")) readOverrides(*overrides);
    readCompileSettings();
    readPlaySettings();
    readTargets();
    if (const auto debugger = root_.find("debugger")) readDebugger(*debugger);
    scene_.path = path_;
    return std::move(scene_);
  }

 private:
  void checkVersion() const {
    if (const auto format = root_.find("format"); format && format->string() != kSceneFormat) {
      format->failToBe(fmt::format("\"{}\"", kSceneFormat));
    }
    const auto version = root_.find("version");
    if (version && intAt(*version, 1, std::numeric_limits<int>::max()) > kSceneVersion) {
      version->fail(
          fmt::format("the scene has version {}, but this fragstep reads only up to version {}; use a newer one",
                      scalarText(*version), kSceneVersion));
    }
  }

  std::string pathAt(const JsonNode& node) const {
    if (node.string().empty()) node.failToBe("a path");
    return joinPath(folder_, node.string());
  }

  static std::string partAt(const JsonNode& node) { return node.find("part") ? node.at("part").string() : ""; }

  SceneSource sourceAt(const JsonNode& node, const std::string& name) const {
    if (node.isString()) return {.name = pathAt(node), .path = pathAt(node)};
    if (!node.isObject()) node.failToBe("a path, or an object with \"code\"");
    node.allowKeys({"name", "code", "file", "part"});
    if (const auto file = node.find("file"))
      return {.name = pathAt(*file), .path = pathAt(*file), .part = partAt(node)};
    const JsonNode code = node.at("code");
    std::string text;
    for (const JsonNode& line : oneOrMany(code)) text += line.string() + (code.isList() ? "\n" : "");
    SceneSource source{.name = node.find("name") ? node.at("name").string() : name, .text = text, .container = path_};
    if (code.isString()) source.pointer = code.pointer();
    source.part = partAt(node);
    return source;
  }

  void readPasses(const ShaderOpener& openShader) {
    const auto shader = root_.find("shader");
    const auto passes = root_.find("passes");
    if (shader) {
      scene_ = openShader(sourceAt(*shader, "Image"));
    } else if (!passes) {
      root_.fail("a scene needs \"shader\", \"passes\" or \"draws\"; nor is this a Shadertoy file or a trace");
    }
    if (!passes) return;
    const std::vector<JsonNode> nodes = passes->items();
    if (nodes.size() > limits::kPasses) passes->fail(fmt::format("more passes than the limit of {}", limits::kPasses));
    if (nodes.empty() && !shader) passes->failToBe("a list with at least one pass");
    const bool named = std::ranges::any_of(nodes, isNamedImage);
    for (const JsonNode& node : nodes) addPass(node, named ? isNamedImage(node) : !shader && &node == &nodes.back());
    if (std::ranges::count(scene_.code.passes, PassKind::Image, &Pass::kind) != 1)
      passes->fail("a scene needs exactly one image pass");
    const auto image = std::ranges::find(scene_.code.passes, PassKind::Image, &Pass::kind);
    std::rotate(image, image + 1, scene_.code.passes.end());
  }

  static bool isNamedImage(const JsonNode& node) {
    if (const auto kind = node.find("kind")) return sameIgnoringCase(kind->string(), "image");
    return node.find("name") && node.at("name").string() == "Image";
  }

  void addPass(const JsonNode& node, bool image) {
    node.allowKeys({"name", "kind", "shader", "textures"});
    Pass pass{.kind = image ? PassKind::Image : PassKind::Buffer};
    if (const auto kind = node.find("kind"); kind && !sameIgnoringCase(kind->string(), "image")) {
      const std::string word = lowerCase(kind->string());
      if (word != "buffer" && word != "cubemap") kind->failToBe(R"("image", "buffer" or "cubemap")");
      pass.kind = word == "buffer" ? PassKind::Buffer : PassKind::Cubemap;
    }
    if (pass.kind != PassKind::Image || node.find("name")) pass.name = node.at("name").string();
    if (pass.name.empty() || std::ranges::count(scene_.code.passes, pass.name, &Pass::name) > 0) {
      node.fail(fmt::format("each pass needs a name of its own, but this is called '{}'", pass.name));
    }
    pass.source = sourceAt(node.at("shader"), pass.name);
    if (const auto textures = node.find("textures")) pass.textures = texturesAt(*textures);
    scene_.code.passes.push_back(std::move(pass));
  }

  // An object with a name and no code stands for the earlier source of that name.
  SceneSource sharedSourceAt(const JsonNode& node, const std::string& name) {
    const auto named = node.isObject() ? node.find("name") : std::nullopt;
    const auto earlier = named ? inlineSources_.find(named->string()) : inlineSources_.end();
    if (earlier != inlineSources_.end() && !node.find("code")) {
      SceneSource shared = earlier->second;
      shared.part = partAt(node);
      return shared;
    }
    SceneSource source = sourceAt(node, name);
    if (source.text && !inlineSources_.emplace(source.name, source).second) {
      node.fail(fmt::format("another source is called '{}' too; leave out \"code\" to share that one", source.name));
    }
    return source;
  }

  void readDraws(const JsonNode& draws) {
    for (const std::string_view key : {"shader", "passes", "vertex", "vertex_entry", "mesh", "attributes", "instances",
                                       "vertices", "topology", "depth_test", "cull", "blend", "clear"}) {
      if (const auto node = root_.find(key))
        node->fail(fmt::format("a scene with \"draws\" cannot have '{}' outside them", key));
    }
    drawNodes_ = draws.items();
    if (drawNodes_.empty()) draws.failToBe("a list with at least one draw");
    if (drawNodes_.size() > limits::kDraws) draws.fail(fmt::format("more draws than the limit of {}", limits::kDraws));
    for (const JsonNode& node : drawNodes_) addDraw(node);
  }

  void addDraw(const JsonNode& node) {
    node.allowKeys({"name",        "kind",          "shader",         "entry",        "defines",    "textures",
                    "uniforms",    "vertex",        "vertex_entry",   "mesh",         "attributes", "instances",
                    "vertices",    "topology",      "color_targets",  "depth_target", "clear",      "depth_test",
                    "depth_write", "depth_range",   "polygon_offset", "stencil",      "cull",       "front_face",
                    "blend",       "blend_at",      "blend_color",    "viewport",     "scissor",    "line_width",
                    "point_size",  "clip_distances"});
    const std::size_t index = scene_.code.passes.size();
    Pass pass{.name = node.find("name") ? node.at("name").string() : fmt::format("Draw {}", index)};
    if (pass.name.empty() || std::ranges::count(scene_.code.passes, pass.name, &Pass::name) > 0) {
      node.fail(fmt::format("each draw needs a name of its own, but this is called '{}'", pass.name));
    }
    const bool depthOnly = !node.find("shader") && node.find("vertex");
    pass.source = depthOnly ? noFragmentShader() : sharedSourceAt(node.at("shader"), pass.name);
    if (const auto entry = node.find("entry")) pass.entry = entry->string();
    if (const auto textures = node.find("textures")) pass.textures = texturesAt(*textures);
    if (const auto defines = node.find("defines")) {
      for (const JsonNode& define : defines->members()) pass.defines[define.key()] = scalarText(define);
    }
    scene_.code.passes.push_back(std::move(pass));
    readDrawing(node, index);

    DrawInputs inputs = drawInputsOf(scene_, index);
    if (const auto uniforms = node.find("uniforms")) readUniforms(*uniforms, inputs.uniforms, inputs.rgbUniforms);
    if (depthOnly && !inputs.colourTargets) {
      inputs.colourTargets.emplace();
      if (!inputs.depthTarget) inputs.depthTarget = std::string(kScreenDepthTarget);
    }
    const auto kind = node.find("kind");
    scene_.code.passes.back().kind = kind ? parseAt(*kind, parsePassKind) : usualKindOf(inputs);
    if (inputs != DrawInputs{}) editDrawInputs(scene_, index) = std::move(inputs);
  }

  // The keys for the vertex shader, the mesh and the state.
  void readDrawing(const JsonNode& node, std::size_t index) {
    Pass& pass = scene_.code.passes[index];
    const auto vertex = node.find("vertex");
    const auto entry = node.find("vertex_entry");
    const auto mesh = node.find("mesh");
    const bool isFlag = vertex && vertex->value().is_boolean();
    if (entry || mesh || (vertex && (!isFlag || vertex->boolean()))) pass.vertex = VertexCode{};
    if (vertex && !isFlag) pass.vertex->source = sharedSourceAt(*vertex, pass.name + " vertex");
    if (entry) pass.vertex = {pass.vertex->source.value_or(pass.source), entry->string()};

    DrawInputs inputs = readDrawInputs(node, pass.vertex.has_value());
    if (mesh) inputs.mesh = isBuiltInMesh(mesh->string()) ? mesh->string() : pathAt(*mesh);
    if (inputs != DrawInputs{}) editDrawInputs(scene_, index) = std::move(inputs);
  }

  void readCapturedSources(const JsonNode& sources) {
    if (!scene_.capture) sources.fail(R"(a scene has "sources" only if its "shader" names a capture)");
    for (const JsonNode& node : sources.members()) {
      if (replaceCapturedSource(scene_.code, node.key(), node.string(), path_)) continue;
      scene_.notes.push_back(
          {.severity = Severity::Warning,
           .place = {path_},
           .message = fmt::format("the capture has no shader '{:.80}', so that source is not used", node.key())});
    }
  }

  // The file that "shader" names may have lost a pass since the scene was saved.
  void readOverrides(const JsonNode& overrides) {
    for (const JsonNode& node : overrides.members()) {
      node.allowKeys({"textures", "uniforms"});
      const std::optional<std::size_t> pass = findPass(scene_.code, node.key());
      if (!pass) {
        scene_.notes.push_back(
            {.severity = Severity::Warning,
             .place = {path_},
             .message = fmt::format("there is no pass '{:.80}', so its overrides are not used", node.key())});
        continue;
      }
      if (const auto textures = node.find("textures")) {
        for (auto& [name, input] : texturesAt(*textures)) scene_.code.passes[*pass].textures[name] = std::move(input);
      }
      if (const auto uniforms = node.find("uniforms")) {
        DrawInputs& inputs = editDrawInputs(scene_, *pass);
        readUniforms(*uniforms, inputs.uniforms, inputs.rgbUniforms);
      }
    }
  }

  void readTargets() {
    if (const auto targets = root_.find("targets")) {
      const std::vector<JsonNode> nodes = targets->members();
      if (nodes.size() > limits::kTargets)
        targets->fail(fmt::format("more targets than the limit of {}", limits::kTargets));
      for (const JsonNode& node : nodes) {
        if (node.key().empty()) node.fail("a target needs a name");
        scene_.inputs.targets[node.key()] = readTarget(node);
      }
    }
    const TargetPlan plan(scene_);
    for (std::size_t index = 0; index < drawNodes_.size(); ++index) {
      if (!plan.mistakeOf(index).empty()) drawNodes_[index].fail("this draw cannot be drawn: " + plan.mistakeOf(index));
    }
    for (const JsonNode& name : sampledTargets_) {
      if (plan.find(name.string())) continue;
      std::vector<std::string_view> names;
      for (const TargetInfo& target : plan.all()) names.emplace_back(target.name);
      name.fail(fmt::format("there is no target '{}'{}", name.string(), suggestName(name.string(), names)));
    }
    if (const auto target = root_.find("target")) {
      parseAt(*target, [&](const std::string& name) { setViewedTarget(scene_, name); });
    }
  }

  TextureInputs texturesAt(const JsonNode& node) {
    TextureInputs inputs;
    for (const JsonNode& member : node.members()) inputs[member.key()] = textureAt(member);
    return inputs;
  }

  TextureInput textureAt(const JsonNode& node) {
    TextureInput input;
    const std::optional<JsonNode> files = node.isObject() ? node.find("file") : node;
    if (files) {
      for (const JsonNode& file : oneOrMany(*files)) input.paths.push_back(pathAt(file));
      if (input.paths.empty()) files->failToBe("a path or a list of paths");
    }
    if (!node.isObject()) return input;
    node.allowKeys({"file", "pass", "keyboard", "missing", "filter", "wrap", "srgb", "vflip", "type", "layers",
                    "target", "compare", "picture", "last_frame"});
    const auto target = node.find("target");
    if (target) sampledTargets_.push_back(*target);
    const auto pass = target ? target : node.find("pass");
    const auto missing = node.find("missing");
    const auto picture = node.find("picture");
    const bool keyboard = node.find("keyboard") && node.at("keyboard").boolean();
    const std::array given{files.has_value(),   node.find("pass").has_value(), target.has_value(),
                           missing.has_value(), picture.has_value(),           keyboard};
    if (std::ranges::count(given, true) != 1) {
      node.fail(R"(a texture needs exactly one of "file", "pass", "target", "picture", "keyboard" and "missing")");
    }
    if (keyboard) input.kind = TextureInput::Kind::Keyboard;
    if (pass || missing) {
      input.kind = pass ? TextureInput::Kind::Pass : TextureInput::Kind::Missing;
      input.name = (pass ? pass : missing)->string();
    }
    if (picture) input = {.kind = TextureInput::Kind::Picture, .name = picture->string()};
    readTextureOptions(node, input);
    return input;
  }

  void readCompileSettings() {
    if (const auto title = root_.find("title")) scene_.title = title->string();
    if (const auto language = root_.find("language")) scene_.code.options.language = parseAt(*language, parseLanguage);
    if (const auto host = root_.find("host")) scene_.code.options.host = parseAt(*host, hostNamed).name;
    if (const auto entry = root_.find("entry")) scene_.code.options.entry = entry->string();
    if (const auto output = root_.find("output")) scene_.code.options.output = output->string();
    if (const auto strict = root_.find("strict_es2")) scene_.code.options.strictEs2 = strict->boolean();
    if (const auto year = root_.find("hlsl")) {
      if (year->number() != 2018 && year->number() != 2021) year->failToBe("2018 or 2021");
      scene_.code.options.hlsl2021 = year->number() == 2021;
    }
    if (const auto textures = root_.find("textures")) scene_.textures = texturesAt(*textures);
    if (const auto bits = root_.find("mediump")) {
      if (bits->number() != 16 && bits->number() != 32) bits->failToBe("16 or 32");
      scene_.code.options.mediump16 = bits->number() == 16;
    }
    if (const auto behaviours = root_.find("behaviours")) {
      for (const JsonNode& name : oneOrMany(*behaviours))
        parseAt(name, [&](std::string_view text) { addBehaviours(scene_.code.options, text); });
    }
    if (const auto folders = root_.find("include")) {
      for (const JsonNode& folder : oneOrMany(*folders)) scene_.code.options.includeFolders.push_back(pathAt(folder));
    }
    if (const auto defines = root_.find("defines")) {
      for (const JsonNode& define : defines->members()) scene_.code.options.defines[define.key()] = scalarText(define);
    }
    if (const auto fills = root_.find("fills")) {
      for (const JsonNode& fill : fills->members()) scene_.code.options.fills[fill.key()] = scalarText(fill);
    }
    if (const auto inputs = root_.find("inputs")) {
      for (const JsonNode& input : inputs->members()) scene_.code.options.varyings[input.key()] = scalarText(input);
    }
  }

  void readPlaySettings() {
    if (const auto size = root_.find("size")) scene_.inputs.size = sizeAt(*size);
    if (const auto time = root_.find("time"))
      scene_.inputs.time = time->isString() ? parseAt(*time, parseTime) : time->number();
    if (const auto frame = root_.find("frame")) scene_.view.frame = intAt(*frame, 0, limits::kFrames);
    if (const auto face = root_.find("face")) scene_.view.face = intAt(*face, 0, 5);
    if (const auto side = root_.find("cube_size")) scene_.inputs.cubeSide = intAt(*side, 1, limits::kCubeSide);
    // A system's file may have lost the pass since the scene was saved.
    if (const auto pass = root_.find("pass"); pass && (!scene_.system || findPass(scene_.code, pass->string()))) {
      scene_.view.pass =
          scene_.code.passes[parseAt(*pass, [&](const std::string& name) { return passIndex(scene_.code, name); })]
              .name;
    }
    if (const auto date = root_.find("date")) scene_.inputs.date = parseAt(*date, parseCalendarTime);
    if (const auto mouse = root_.find("mouse")) {
      std::vector<double> numbers;
      appendNumbers(*mouse, numbers);
      if (numbers.size() != 2 && numbers.size() != 4) mouse->failToBe("a list of two or four numbers");
      std::ranges::transform(numbers, scene_.inputs.mouse.begin(),
                             [](double value) { return static_cast<float>(value); });
    }
    if (const auto keys = root_.find("keys")) {
      for (const JsonNode& key : oneOrMany(*keys))
        scene_.inputs.keys.insert(key.isString() ? parseAt(key, parseKey) : intAt(key, 0, 255));
    }
    if (const auto uniforms = root_.find("uniforms"))
      readUniforms(*uniforms, scene_.inputs.uniforms, scene_.inputs.rgbUniforms);
    if (const auto camera = root_.find("camera")) scene_.inputs.camera = readCamera(*camera);
    if (const auto standIns = root_.find("stand_ins")) scene_.inputs.standIns = standIns->boolean();
  }

  static Pixel pixelAt(const JsonNode& node) {
    std::vector<double> numbers;
    if (node.isString()) {
      const Pixel typed = parseAt(node, parsePixel);
      numbers = {static_cast<double>(typed.x), static_cast<double>(typed.y)};
    } else {
      appendNumbers(node, numbers);
    }
    const auto fits = [](double number) { return number >= 0 && number < limits::kPictureSide; };
    if (numbers.size() != 2 || !std::ranges::all_of(numbers, fits)) {
      node.failToBe(fmt::format("a list of two numbers from 0 to {}", limits::kPictureSide - 1));
    }
    return {static_cast<int>(numbers[0]), static_cast<int>(numbers[1])};
  }

  void readDebugger(const JsonNode& node) {
    node.allowKeys({"pixel", "breakpoints", "watches"});
    if (const auto pixel = node.find("pixel")) scene_.debugger.pixel = pixelAt(*pixel);
    if (const auto watches = node.find("watches")) {
      for (const JsonNode& watch : watches->items()) scene_.debugger.watches.push_back(watch.string());
    }
    if (const auto breakpoints = node.find("breakpoints")) {
      for (const JsonNode& breakpoint : breakpoints->items())
        scene_.debugger.breakpoints.push_back(breakpointAt(breakpoint));
    }
  }

  SavedBreakpoint breakpointAt(const JsonNode& node) const {
    node.allowKeys({"file", "line", "condition", "hit_count", "log", "enabled"});
    SavedBreakpoint breakpoint{.file = scene_.code.passes.back().source.name,
                               .line = intAt(node.at("line"), 1, std::numeric_limits<int>::max())};
    if (const auto file = node.find("file"))
      breakpoint.file = isInlineSource(scene_.code, file->string()) ? file->string() : pathAt(*file);
    if (const auto condition = node.find("condition")) breakpoint.condition = condition->string();
    if (const auto hits = node.find("hit_count")) breakpoint.hitCount = scalarText(*hits);
    if (const auto log = node.find("log")) breakpoint.logMessage = log->string();
    if (const auto enabled = node.find("enabled")) breakpoint.enabled = enabled->boolean();
    return breakpoint;
  }

  const JsonNode& root_;
  const std::string& path_;
  std::string folder_;
  Scene scene_;
  std::map<std::string, SceneSource> inlineSources_;  // Of draws, by name.
  std::vector<JsonNode> drawNodes_;
  std::vector<JsonNode> sampledTargets_;  // The names under "target" in textures.
};

}  // namespace
}  // namespace scene_json

void readTextureOptions(const JsonNode& node, TextureInput& input) {
  using scene_json::intAt, scene_json::parseAt;
  if (const auto filter = node.find("filter")) input.sampler.filter = parseAt(*filter, parseFilter);
  if (const auto wrap = node.find("wrap")) input.sampler.wrap = parseAt(*wrap, parseWrap);
  if (const auto srgb = node.find("srgb")) input.sampler.srgb = srgb->boolean();
  if (const auto vflip = node.find("vflip")) input.sampler.vflip = vflip->boolean();
  if (const auto last = node.find("last_frame")) input.lastFrame = last->boolean();
  if (const auto compare = node.find("compare")) input.sampler.comparison = parseAt(*compare, parseComparison);
  if (const auto type = node.find("type")) input.dimension = parseAt(*type, parseDimension);
  if (const auto layers = node.find("layers")) input.layers = intAt(*layers, 1, limits::kPictureSide);
}

Scene readSceneJson(const JsonNode& root, const std::string& path, const ShaderOpener& openShader) {
  return scene_json::SceneReader(root, path).read(openShader);
}

}  // namespace fragstep
