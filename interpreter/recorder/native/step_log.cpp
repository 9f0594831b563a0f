#include "interpreter/recorder/native/step_log.h"

#include <algorithm>
#include <cmath>

#include "core/system/read_file.h"
#include "interpreter/scene/capture/capture_limits.h"

namespace fragstep::native {
namespace {

std::map<std::uint64_t, const Step*> stepsBehind(const TracedFrame& frame) {
  std::map<std::uint64_t, const Step*> byOrder;
  std::vector<const Step*> pending;
  for (const std::shared_ptr<const Step>& step : frame.steps) pending.push_back(step.get());
  while (!pending.empty()) {
    const Step* step = pending.back();
    pending.pop_back();
    if (!byOrder.emplace(step->order, step).second) continue;
    for (const std::shared_ptr<const Step>& needed : step->needs) pending.push_back(needed.get());
  }
  return byOrder;
}

class IndexWriter {
 public:
  CaptureParts parts{Json::parse(R"({"shaders": [], "programs": [], "textures": [], "steps": []})")};

  std::size_t numberOf(const TextureFacts& texture) {
    const auto [known, isNew] = textures_.try_emplace(&texture, textures_.size());
    if (!isNew) return known->second;
    parts.index["textures"].push_back({{"name", texture.name},
                                       {"target", texture.target},
                                       {"format", texture.format},
                                       {"type", texture.type},
                                       {"size", texture.size},
                                       {"samples", texture.samples},
                                       {"immutable", texture.immutable}});
    return known->second;
  }

  void add(const Step& step) {
    Json json = step.json;
    renumber(json, step);
    if (!step.leftOut.empty()) json["left_out"] = step.leftOut;
    if (step.program) {
      json["program"] = numberOf(*step.program);
      json["uniforms"] = uniformsSinceLastDraw(step);
    }
    parts.index["steps"].push_back(std::move(json));
  }

 private:
  void renumber(Json& json, const Step& step) {
    const auto texture = [&](Json& number) { number = numberOf(*step.textures.at(number.get<std::size_t>())); };
    const auto image = [&](Json& place) { place.is_array() ? texture(place[0]) : void(); };
    if (json.is_number_float() && !std::isfinite(json.get<double>())) json = floatToJson(json.get<float>());
    if (!json.is_structured()) return;
    for (const auto& [key, value] : json.items()) {
      if (key == "blob") {
        value = numberOf(*step.blobs.at(value.get<std::size_t>()));
      } else if (key == "texture") {
        texture(value);
      } else if (key == "colors") {
        std::ranges::for_each(value, image);
      } else if ((key == "image" || key == "from" || key == "depth") && value.is_array()) {
        image(value);
      } else {
        renumber(value, step);
      }
    }
  }

  std::size_t numberOf(const std::string& blob) {
    const auto [known, isNew] = blobs_.try_emplace(&blob, blobs_.size());
    if (!isNew) return known->second;
    checkFileSize("", blobBytes_ += blob.size(), limits::kCaptureBytes, "a capture once unpacked");
    parts.blobs.push_back(blob);
    return known->second;
  }

  std::size_t numberOf(const ShaderPair& program) {
    const auto [known, isNew] = programs_.try_emplace(&program, programs_.size());
    if (!isNew) return known->second;
    const auto shader = [&](const std::string& text) {
      const auto [entry, isNewText] = shaders_.try_emplace(text, shaders_.size());
      if (isNewText) parts.index["shaders"].push_back(text);
      return entry->second;
    };
    Json listed{
        {"vertex", shader(program.vertex)}, {"fragment", shader(program.fragment)}, {"attributes", program.attributes}};
    parts.index["programs"].push_back(std::move(listed));
    return known->second;
  }

  Json uniformsSinceLastDraw(const Step& step) {
    std::uint64_t& lastTime = uniformTimes_[step.program.get()];
    std::map<std::uint64_t, Json> calls;
    for (const auto& [name, value] : *step.uniforms) {
      if (value->time > lastTime) calls[value->time] = {{"name", name}, {"values", value->numbers}};
    }
    Json list = Json::array();
    for (auto& [time, call] : calls) {
      renumber(call, step);
      list.push_back(std::move(call));
      lastTime = time;
    }
    return list;
  }

  std::map<const TextureFacts*, std::size_t> textures_;
  std::map<const std::string*, std::size_t> blobs_;
  std::map<const ShaderPair*, std::size_t> programs_;
  std::map<std::string_view, std::size_t> shaders_;
  std::map<const ShaderPair*, std::uint64_t> uniformTimes_;
  std::size_t blobBytes_ = 0;
};

}  // namespace

std::size_t Step::number(std::shared_ptr<const TextureFacts> texture) {
  textures.push_back(std::move(texture));
  return textures.size() - 1;
}

std::size_t Step::number(Bytes blob) {
  blobs.push_back(std::move(blob));
  return blobs.size() - 1;
}

CaptureParts partsOf(const TracedFrame& frame) {
  IndexWriter writer;
  const std::size_t screen = writer.numberOf(*frame.screen);
  std::set<std::string> notes = frame.notes;
  for (const auto& [order, step] : stepsBehind(frame)) {
    writer.add(*step);
    if (step->program && step->frame != frame.steps.back()->frame)
      notes.insert("the first draws are from earlier frames, and fill textures that this frame reads");
  }
  writer.parts.index.update({{"api", frame.isEs ? "opengl-es" : "opengl"}, {"screen", screen}, {"notes", notes}});
  return std::move(writer.parts);
}

}  // namespace fragstep::native
