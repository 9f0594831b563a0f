#include "interpreter/scene/load.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/source/encoding.h"
#include "core/source/json_scanner.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/capture/capture_limits.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/compile/vertex_beside.h"
#include "interpreter/scene/declared_draws.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/formats/shadertoy_json.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/samples/samples.h"
#include "interpreter/scene/systems/readers.h"

namespace fragstep {
namespace {

constexpr std::size_t kGlanceBytes = std::size_t{64} << 10;

// Empty if the keys in the text, which may be cut short, do not show which format the JSON is.
std::optional<FileKind> kindOfBytes(std::string_view bytes) {
  if (languageOfSignature(bytes)) return FileKind::Spirv;
  if (startsLikeCapture(bytes)) return FileKind::Capture;
  if (!looksLikeJson(decodeText(bytes.substr(0, kGlanceBytes)).text)) return FileKind::Shader;
  const std::string text = decodeText(bytes).text;
  const std::vector<std::string_view> keys = findJsonKeys(text);
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find_first_of(keys, names) != keys.end();
  };
  if (has({"renderpass", "Shader", "shaders", "Error"}) || text[text.find_first_not_of(" \t\n")] == '[') {
    return FileKind::Shadertoy;
  }
  if (has({"shader"})) return FileKind::Scene;
  const bool declared = has({"format"}) && text.substr(0, 256).find("\"fragstep-trace\"") != std::string::npos;
  if (declared || has({"events", "trace", "slots", "functions"})) return FileKind::Trace;
  if (has({"passes", "draws"})) return FileKind::Scene;
  return std::nullopt;
}

bool looksBinary(std::string_view bytes) {
  const std::string start = decodeText(bytes.substr(0, 1024)).text;
  const auto controls =
      std::ranges::count_if(start, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); });
  return controls > 16;
}

Scene sceneOfSource(SceneSource source) {
  Scene scene;
  scene.code.passes.push_back({.source = std::move(source)});
  return scene;
}

Scene sceneOfShaderText(SceneSource source) {
  std::optional<Scene> system = openPassSystem(source);
  return system ? std::move(*system) : sceneOfSource(std::move(source));
}

Scene sceneOfVertexShader(SceneSource source) {
  const std::optional<std::string> beside = fragmentShaderBeside(source.path);
  Scene scene = sceneOfSource(beside ? SceneSource{.name = *beside, .path = *beside} : greyFragmentShader());
  scene.code.passes.front().vertex = VertexCode{std::move(source)};
  return scene;
}

Scene loadSample(std::string_view name) {
  if (const Sample* sample = name.empty() ? &samples().front() : findSample(name)) {
    Scene scene = sceneFromText(std::string(sample->text), std::string(sample->fileName));
    scene.title = sample->title;
    for (SceneSource* source : sourcesOf(scene.code)) {
      if (!source->text) *source = {.name = source->name, .text = std::string(textOfSampleFile(source->name))};
    }
    return scene;
  }
  std::vector<std::string_view> names;
  for (const Sample& sample : samples()) names.push_back(sample.name);
  throw InputError("", fmt::format("there is no sample '{}'; the samples are: {}", name, fmt::join(names, ", ")));
}

bool namesSample(const std::string& path) { return path.starts_with(kSamplePrefix) && !isRegularFile(path); }

struct SceneOrigin {
  std::string name;
  std::string path;    // Empty for text that cannot be read again.
  std::string shader;  // The id or name to pick in a Shadertoy export.
  bool insideScene = false;
};

Scene openFile(SceneOrigin origin);

Scene sceneOfBytes(std::string bytes, const SceneOrigin& origin) {
  if (startsLikePicture(bytes)) {
    throw InputError(
        {.kind = ProblemKind::PictureAsShader, .place = {origin.name}, .message = "this is a picture, not a shader"});
  }
  if (bytes.starts_with("```")) {
    throw InputError(Place{origin.name, 1, 1}, "the text is inside a Markdown code fence; remove the ``` lines");
  }
  const FileKind kind = kindOfBytes(bytes).value_or(FileKind::Scene);
  if (kind == FileKind::Capture) return readCapture(bytes, origin.name, origin.path);
  if (kind == FileKind::Trace)
    throw InputError(origin.name, "this is a trace, which opens only from a file of its own");
  if (kind == FileKind::Shader || kind == FileKind::Spirv) {
    if (kind == FileKind::Shader && looksBinary(bytes))
      throw InputError(origin.name, "this is neither text nor SPIR-V");
    if (kind == FileKind::Shader) checkFileSize(origin.name, bytes.size(), limits::kSourceBytes, "a shader");
    if (kind == FileKind::Shader) {
      const SceneSource file{
          .name = origin.name, .path = origin.path, .text = origin.path.empty() ? std::optional(bytes) : std::nullopt};
      if (std::optional<Scene> program = readProgram(file, decodeText(bytes).text, origin.shader))
        return std::move(*program);
    }
    const bool isVertex = looksLikeVertexShader(origin.name, kind == FileKind::Spirv ? bytes : decodeText(bytes).text);
    SceneSource source{.name = origin.name, .path = origin.path};
    if (origin.path.empty()) source.text = std::move(bytes);
    if (std::optional<Scene> system = kind == FileKind::Shader ? openPassSystem(source) : std::nullopt) {
      return std::move(*system);
    }
    if (isVertex) return sceneOfVertexShader(std::move(source));
    Scene scene = sceneOfSource(std::move(source));
    if (kind == FileKind::Shader) adoptDeclaredDraw(scene);
    return scene;
  }
  const JsonNode root = JsonNode::parse(decodeText(bytes).text, origin.name);
  if (kind == FileKind::Shadertoy) return readShadertoy(root, origin.path, origin.shader);
  if (origin.insideScene) throw InputError(origin.name, "a scene's \"shader\" cannot be another scene");
  return readSceneJson(root, origin.path, [&](const SceneSource& source) {
    if (source.text) return source.part.empty() ? sceneOfShaderText(source) : sceneOfSource(source);
    // A missing shader is the compile's error, so that the scene opens and can be mended.
    if (!isRegularFile(source.path) || !source.part.empty()) return sceneOfSource(source);
    return openFile({source.path, source.path, origin.shader, true});
  });
}

Scene openFile(SceneOrigin origin) {
  if (!isRegularFile(origin.path)) {
    origin.path.clear();
    return sceneOfBytes(readFile(origin.name, limits::kSceneBytes, "a shader or scene"), origin);
  }
  switch (kindOfFile(origin.path)) {
    case FileKind::Shader: return sceneOfBytes(readFile(origin.path, limits::kSourceBytes, "a shader"), origin);
    case FileKind::Spirv: return sceneOfBytes(readFile(origin.path, limits::kSpirvBytes, "a SPIR-V module"), origin);
    case FileKind::Capture: return sceneOfBytes(readFile(origin.path, limits::kCaptureBytes, "a capture"), origin);
    case FileKind::Trace: throw InputError(origin.name, "this is a trace; only the window and 'trace' open one");
    case FileKind::Shadertoy:
    case FileKind::Scene: break;
  }
  return sceneOfBytes(readFile(origin.path, limits::kSceneBytes, "a scene or Shadertoy file"), origin);
}

}  // namespace

SceneSource greyFragmentShader() { return {.name = "grey.frag", .text = hostFileText("grey_fragment.glsl")}; }

FileKind kindOfFile(const std::string& path) {
  if (namesSample(path) || isPipeOrDevice(path)) return FileKind::Shader;
  // A trace can be far too long to read whole just to learn its kind.
  if (const std::optional<FileKind> kind = kindOfBytes(readFileStart(path, kGlanceBytes))) return *kind;
  return kindOfBytes(readFileStart(path, limits::kSceneBytes)).value_or(FileKind::Scene);
}

Scene loadScene(const std::string& path, const std::string& shader) {
  if (namesSample(path)) return loadSample(std::string_view(path).substr(kSamplePrefix.size()));
  return openFile({path, path, shader});
}

Scene sceneFromText(std::string text, const std::string& name) {
  checkFileSize(name, text.size(), limits::kSceneBytes, "a shader or scene");
  return sceneOfBytes(std::move(text), {.name = name});
}

void saveScene(const Scene& scene, const std::string& path) {
  const auto overwrites = [&](const SceneSource* source) {
    return isSameFile(source->path, path) || (source->container != scene.path && isSameFile(source->container, path));
  };
  const auto isThePath = [&](const std::string& file) { return file != scene.path && isSameFile(file, path); };
  if (std::ranges::any_of(sourcesOf(scene.code), overwrites) ||
      (scene.system && std::ranges::any_of(scene.system->files, isThePath))) {
    throw InputError(path, "the scene would replace its own shader; choose another name");
  }
  if (scene.capture && isSameFile(scene.capture->path, path))
    throw InputError(path, "the scene would replace its own capture; choose another name");
  if (std::ranges::any_of(scene.inputs.draws, [&](const auto& draw) { return isSameFile(draw.second.mesh, path); })) {
    throw InputError(path, "the scene would replace its own mesh; choose another name");
  }
  writeFile(path, writeSceneJson(scene, folderOf(path)));
}

}  // namespace fragstep
