#include "interpreter/scene/capture/capture_scene.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>
#include <vector>

#include "interpreter/scene/capture/frame_builder.h"
#include "interpreter/scene/capture/geometry_reader.h"
#include "interpreter/scene/capture/program_reader.h"
#include "interpreter/scene/capture/state_reader.h"

namespace fragstep {
namespace capture {
namespace {

constexpr std::size_t kMostDrawsNamed = 5;
constexpr std::size_t kMostNotes = 100;

std::string textAt(const JsonNode& node) { return fmt::format("{:.300}", node.string()); }

std::string hostAt(const JsonNode& index) {
  const std::string& api = index.at("api").string();
  if (api == "webgl1" || api == "webgl2") return flagAt(index, "premultiplied") ? "webgl" : "webgl-straight";
  if (api != "opengl" && api != "opengl-es") index.at("api").failToBe("webgl1, webgl2, opengl or opengl-es");
  return api;
}

class StepReader {
 public:
  StepReader(const CaptureContents& contents, Scene& scene, RecordedFrame& frame)
      : contents_(contents),
        frame_(frame),
        images_(contents),
        geometry_(contents),
        programs_(readPrograms(contents.index)),
        screen_(images_.textureAt(contents.index.at("screen"))),
        builder_(images_, scene, frame, screen_) {}

  void readAll() {
    for (const JsonNode& step : contents_.index.at("steps").items()) readStep(step);
    builder_.finish();
    if (frame_.screen.empty()) contents_.index.at("screen").fail("no step draws on the screen");
    if (const auto picture = contents_.index.find("picture")) readPicture(*picture);
  }

 private:
  void readStep(const JsonNode& step) {
    for (const JsonNode& what : listAt(step, "left_out")) builder_.leaveOut(textAt(what));
    const std::string& op = step.at("op").string();
    if (op == "draw") {
      readDraw(step);
    } else if (op == "clear") {
      builder_.addClear(images_.placeAt(step.at("image")), clearAt(step));
    } else if (op == "upload") {
      const ImagePlace place = images_.placeAt(step.at("image"));
      builder_.dropClear(place);
      images_.upload(place, step);
    } else if (op == "copy") {
      builder_.addCopy(images_.placeAt(step.at("from")), images_.placeAt(step.at("image")),
                       fourIntegersAt(step.at("from_rect")), fourIntegersAt(step.at("to_rect")), flagAt(step, "linear"),
                       scissorAt(step));
    } else if (op == "mipmaps") {
      const std::size_t texture = images_.textureAt(step.at("texture"));
      builder_.settle(texture);
      images_.makeMipmaps(texture);
    } else if (op != "note") {
      step.at("op").failToBe("draw, clear, upload, copy, mipmaps or note");
    }
  }

  void readDraw(const JsonNode& step) {
    CapturedProgram& program =
        programs_[static_cast<std::size_t>(step.at("program").integer(0, std::ssize(programs_) - 1))];
    images_.countReferences(program.setUniforms(listAt(step, "uniforms")));
    PlannedPass pass{
        .vertex = program.vertex,
        .fragment = program.fragment,
        .state = drawStateAt(step.at("state")),
        .recorded = {.label = program.label, .locations = program.locations, .uniforms = program.uniforms()}};
    pass.recorded.drawId = integerAt(step, "draw_id", 0, 1 << 30, 0);
    geometry_.read(step, pass.recorded);
    for (const JsonNode& block : listAt(step, "blocks")) {
      const std::string_view bytes = contents_.blobAt(block.at("blob"));
      const auto offset = static_cast<std::size_t>(block.at("offset").integer(0, std::ssize(bytes)));
      pass.recorded.blocks[block.at("name").string()] = bytes.substr(offset);
    }
    for (const JsonNode& binding : listAt(step, "textures")) {
      builder_.settle(images_.textureAt(binding.at("texture")));
      pass.recorded.textures.push_back(images_.bindingAt(binding, frame_.api == "webgl1"));
    }
    for (const RecordedBinding& binding : pass.recorded.textures) {
      if (binding.reading.rules->isAnisotropic() && binding.texture->dimension != ir::Dimension::Two)
        builder_.leaveOut("anisotropic filtering of a texture that is not 2D, for which plain mipmaps stand");
    }
    const std::vector<JsonNode> colours = listAt(step, "colors");
    if (colours.size() > kColourTargets) step.at("colors").failToBe(fmt::format("at most {} images", kColourTargets));
    for (const JsonNode& image : colours)
      pass.colours.push_back(image.value().is_null() ? std::nullopt : std::optional(images_.placeAt(image)));
    if (const auto depth = step.find("depth")) pass.depth = images_.placeAt(*depth);
    builder_.addDraw(std::move(pass));
  }

  void readPicture(const JsonNode& number) {
    const TextureStorage& screen = images_.storage(screen_);
    const PixelFormat layout = pixelFormatOf("R8G8B8A8");
    const std::string_view bytes = contents_.blobAt(number);
    if (bytes.size() != surfaceBytes(layout, screen.size)) number.fail("the picture does not have the screen's size");
    Frame& picture = frame_.picture.emplace(screen.size);
    picture.colours = decodeSurface(layout, bytes, screen.size).pixels;
  }

  const CaptureContents& contents_;
  RecordedFrame& frame_;
  ImageHistory images_;
  GeometryReader geometry_;
  std::vector<CapturedProgram> programs_;
  std::size_t screen_;
  FrameBuilder builder_;
};

std::string namesOfDraws(std::span<const std::size_t> draws) {
  if (draws.size() == 1) return fmt::format("draw {}", draws.front());
  const std::size_t named = std::min(draws.size() - 1, kMostDrawsNamed);
  const std::size_t others = draws.size() - named;
  return fmt::format("draws {} and {}", fmt::join(draws.first(named), ", "),
                     others == 1 ? fmt::to_string(draws.back()) : fmt::format("{} more", others));
}

void noteWhatIsLeftOut(const RecordedFrame& frame, const JsonNode& index, Scene& scene) {
  std::vector<std::string> messages;
  for (const JsonNode& note : listAt(index, "notes")) messages.push_back(textAt(note));
  std::map<std::string_view, std::vector<std::size_t>> drawsByOmission;
  for (std::size_t pass = 0; pass < scene.code.passes.size(); ++pass) {
    for (const std::string& what : frame.draws.at(scene.code.passes[pass].name).leftOut)
      drawsByOmission[what].push_back(pass);
  }
  for (const auto& [what, draws] : drawsByOmission)
    messages.push_back(fmt::format("not replayed at {}: {}", namesOfDraws(draws), what));
  if (messages.size() > kMostNotes) {
    messages[kMostNotes - 1] =
        fmt::format("{} more things are not replayed; each is listed with its draw", messages.size() - kMostNotes + 1);
    messages.resize(kMostNotes);
  }
  for (std::string& message : messages)
    scene.notes.push_back({.severity = Severity::Note, .place = {index.fileName()}, .message = std::move(message)});
}

}  // namespace
}  // namespace capture

Scene readCapture(std::string_view file, const std::string& name, const std::string& path) {
  const CaptureContents contents = unpackCapture(file, name);
  const JsonNode& index = contents.index;
  RecordedFrame frame{
      .path = path, .api = index.at("api").string(), .host = capture::hostAt(index), .bytes = contents.bytes};
  Scene scene;
  capture::StepReader(contents, scene, frame).readAll();
  capture::noteWhatIsLeftOut(frame, index, scene);
  if (const auto title = index.find("title")) scene.title = capture::textAt(*title);
  scene.code.options.language = Language::Glsl;
  scene.code.options.host = frame.host;
  scene.inputs.size = *scene.inputs.targets.at(frame.screen).size;
  scene.view.target = frame.screen;
  scene.capture = std::make_shared<const RecordedFrame>(std::move(frame));
  return scene;
}

const RecordedDraw* recordedDrawOf(const Scene& scene, std::size_t pass) {
  if (!scene.capture) return nullptr;
  const auto found = scene.capture->draws.find(scene.code.passes.at(pass).name);
  return found == scene.capture->draws.end() ? nullptr : &found->second;
}

}  // namespace fragstep
