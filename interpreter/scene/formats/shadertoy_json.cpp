#include "interpreter/scene/formats/shadertoy_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/hosts/wrapping.h"

namespace fragstep {
namespace {

struct ShadertoyTarget {
  std::string_view name;
  std::string_view apiId;
  std::string_view siteId;
};

constexpr auto kShadertoyTargets = std::to_array<ShadertoyTarget>({
    {"Buffer A", "257", "4dXGR8"},
    {"Buffer B", "258", "XsXGR8"},
    {"Buffer C", "259", "4sXGR8"},
    {"Buffer D", "260", "XdfGR8"},
    {"Cube A", "41", "4dX3Rr"},
});

// Ids and booleans are strings in some of Shadertoy's JSON and plain values in the rest.
std::string textAt(const JsonNode& node, std::string_view key, std::string_view otherKey = {}) {
  std::optional<JsonNode> member = node.find(key);
  if (!member && !otherKey.empty()) member = node.find(otherKey);
  if (!member || member->isObject() || member->isList()) return {};
  return member->isString() ? member->string() : compactJson(member->value());
}

std::vector<JsonNode> listAt(const JsonNode& node, std::string_view key) {
  const std::optional<JsonNode> list = node.find(key);
  return list ? list->items() : std::vector<JsonNode>{};
}

std::string infoAt(const JsonNode& shader, std::string_view key) {
  const std::optional<JsonNode> info = shader.find("info");
  return info ? textAt(*info, key) : "";
}

std::string outputIdOf(const JsonNode& pass) {
  const std::vector<JsonNode> outputs = listAt(pass, "outputs");
  return outputs.empty() ? "" : textAt(outputs.front(), "id");
}

std::string_view targetWithId(std::string_view id) {
  for (const ShadertoyTarget& target : kShadertoyTargets) {
    if (id == target.apiId || id == target.siteId) return target.name;
  }
  return {};
}

class ShadertoyReader {
 public:
  explicit ShadertoyReader(const std::string& path) : path_(path) {}

  Scene read(const JsonNode& root, const std::string& wanted) {
    const JsonNode shader = chooseShader(root, wanted);
    scene_.title = infoAt(shader, "name");
    scene_.code.options.host = "shadertoy";
    scene_.code.options.language = languageNamed("glsl");
    const JsonNode list = shader.at("renderpass");
    const std::vector<JsonNode> passes = list.items();
    if (passes.size() > limits::kPasses) list.fail(fmt::format("more passes than the limit of {}", limits::kPasses));
    for (const JsonNode& pass : passes) sort(pass);
    nameStrays();
    if (!image_) list.fail("the shader has no image pass");
    for (const auto& [name, pass] : targets_)
      add(pass, name, textAt(pass, "type") == "cubemap" ? PassKind::Cubemap : PassKind::Buffer);
    add(*image_, "Image", PassKind::Image);
    return std::move(scene_);
  }

 private:
  JsonNode chooseShader(const JsonNode& root, const std::string& wanted) {
    if (root.isObject()) {
      if (const auto error = root.find("Error"))
        error->fail("Shadertoy sent an error in place of a shader: " + textAt(root, "Error"));
      if (const auto shader = root.find("Shader")) return *shader;
      if (!root.find("shaders")) return root;
    }
    const std::vector<JsonNode> shaders = (root.isObject() ? root.at("shaders") : root).items();
    if (shaders.empty()) root.fail("the list of shaders is empty");
    if (wanted.empty() && shaders.size() > 1) {
      scene_.notes.push_back({.severity = Severity::Note,
                              .kind = ProblemKind::SeveralShaders,
                              .message = fmt::format("the file holds {} shaders and this is the first, '{}'",
                                                     shaders.size(), infoAt(shaders.front(), "name"))});
    }
    for (const JsonNode& shader : shaders) {
      if (wanted.empty() || infoAt(shader, "id") == wanted || infoAt(shader, "name") == wanted) return shader;
    }
    root.fail(fmt::format("no shader here has the id or name '{}'", wanted));
  }

  void sort(const JsonNode& pass) {
    const std::string type = textAt(pass, "type");
    if (type == "common") {
      scene_.code.common = sourceOf(pass, "Common");
    } else if (type == "buffer" || type == "cubemap") {
      const std::string name(targetWithId(outputIdOf(pass)));
      if (name.empty() || !targets_.emplace(name, pass).second) strays_.push_back(pass);
    } else if ((type == "image" || type.empty()) && !image_) {
      image_ = pass;
    } else {
      scene_.notes.push_back({.severity = Severity::Note, .message = fmt::format("the {:.40} pass is skipped", type)});
    }
  }

  // A pass with an unknown output id keeps its name if that is a free buffer name, or else takes the next free name.
  void nameStrays() {
    for (const JsonNode& pass : strays_) {
      const std::string prefix = textAt(pass, "type") == "cubemap" ? "Cube " : "Buffer ";
      const std::string own = textAt(pass, "name");
      std::string name =
          prefix + (own.size() > 2 && own[own.size() - 2] == ' ' && own.back() >= 'A' ? own.back() : 'A');
      for (char letter = 'A'; targets_.contains(name); ++letter) {
        if (letter > 'Z') pass.fail("there are too many buffers");
        name = prefix + letter;
      }
      targets_.emplace(name, pass);
      strayNames_.emplace(outputIdOf(pass), name);
    }
  }

  SceneSource sourceOf(const JsonNode& pass, const std::string& name) const {
    const JsonNode code = pass.at("code");
    return {.name = name, .text = code.string(), .container = path_, .pointer = code.pointer()};
  }

  void add(const JsonNode& node, const std::string& name, PassKind kind) {
    Pass pass{name, kind, sourceOf(node, name), {}};
    for (const JsonNode& input : listAt(node, "inputs")) {
      pass.textures[channelName(static_cast<int>(input.at("channel").integer(0, kChannels - 1)))] = inputOf(input);
    }
    scene_.code.passes.push_back(std::move(pass));
  }

  TextureInput inputOf(const JsonNode& node) const {
    const std::string kind = textAt(node, "ctype", "type");
    const std::string media = textAt(node, "src", "filepath");
    const std::string id = textAt(node, "id");
    TextureInput input{.dimension = ir::Dimension::Two};
    if (kind == "cubemap") input.dimension = ir::Dimension::Cube;
    if (kind == "volume") input.dimension = ir::Dimension::Three;
    const bool written =
        kind == "buffer" || (kind == "cubemap" && (!targetWithId(id).empty() || strayNames_.contains(id)));
    if (written) {
      input.kind = TextureInput::Kind::Pass;
      input.name = targetWithId(id);
      if (input.name.empty()) input.name = strayNames_.contains(id) ? strayNames_.at(id) : "buffer " + id;
    } else if (kind == "keyboard") {
      input.kind = TextureInput::Kind::Keyboard;
    } else {
      if (kind == "texture" || kind == "cubemap" || kind == "volume") input.paths = findMedia(media, kind == "cubemap");
      input.kind = input.paths.empty() ? TextureInput::Kind::Missing : TextureInput::Kind::File;
      if (input.paths.empty()) input.name = fmt::format("the {:.40} {:.200}", kind, media);
    }
    if (const std::optional<JsonNode> sampler = node.find("sampler")) readSampler(*sampler, input);
    return input;
  }

  static void readSampler(const JsonNode& sampler, TextureInput& input) {
    const std::string filter = textAt(sampler, "filter");
    const std::string wrap = textAt(sampler, "wrap");
    input.sampler.filter =
        filter == "nearest" ? Filter::Nearest : (filter == "mipmap" ? Filter::Mipmap : Filter::Linear);
    input.sampler.wrap = wrap == "repeat" ? Wrap::Repeat : (wrap == "mirror" ? Wrap::Mirror : Wrap::Clamp);
    if (input.kind == TextureInput::Kind::Pass || input.kind == TextureInput::Kind::Keyboard) return;
    input.sampler.vflip = textAt(sampler, "vflip") == "true";
    input.sampler.srgb = textAt(sampler, "srgb") == "true";
  }

  // Downloaded media lies beside the file, under the site's path or just the file name. A cubemap's other faces are
  // NAME_1 to NAME_5.
  std::vector<std::string> findMedia(const std::string& media, bool cube) const {
    const std::string onSite = withoutRoot(media);
    if (path_.empty()) return {};
    for (const std::string& relative : {onSite, "media/" + fileNameOf(onSite), fileNameOf(onSite)}) {
      std::vector<std::string> paths{joinPath(folderOf(path_), relative)};
      refusePipeOrDevice(paths.front());
      if (!isRegularFile(paths.front())) continue;
      for (int face = 1; cube && face < 6; ++face) {
        const std::string name =
            fmt::format("{}_{}{}", stemOf(relative), face, relative.substr(withoutExtension(relative).size()));
        paths.push_back(joinPath(folderOf(paths.front()), name));
      }
      if (!std::ranges::all_of(paths, isRegularFile)) paths.resize(1);
      return paths;
    }
    return {};
  }

  const std::string& path_;
  Scene scene_;
  std::optional<JsonNode> image_;
  std::map<std::string, JsonNode> targets_;  // By pass name, which sorts into running order.
  std::vector<JsonNode> strays_;
  std::map<std::string, std::string> strayNames_;
};

}  // namespace

Scene readShadertoy(const JsonNode& root, const std::string& path, const std::string& shader) {
  return ShadertoyReader(path).read(root, shader);
}

}  // namespace fragstep
