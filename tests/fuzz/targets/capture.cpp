#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "interpreter/recorder/native/frame_choice.h"
#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/player.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/interpreter/scene/capture/made_trace.h"

namespace fragstep::fuzz {
namespace {

// Mutations do not survive compression, so any other input is an index, a NUL, and the bytes that each blob has.
std::string captureFileOf(std::string_view bytes) {
  if (startsLikeCapture(bytes)) return std::string(bytes);
  const std::size_t end = std::min(bytes.find('\0'), bytes.size());
  Json index = parseJson(bytes.substr(0, end), "fuzzed");
  if (!index.is_object()) throw InputError("fuzzed", "an index is an object");
  std::vector<std::string> blobs;
  for (const Json& length : index["blobs"]) {
    blobs.emplace_back(bytes.substr(end)).resize(length.is_number_unsigned() ? length.get<std::size_t>() % 65'536 : 0);
  }
  return packCapture(std::move(index), blobs);
}

bool isQuickToDraw(const Scene& scene) {
  const auto isSmall = [](const RecordedBinding& binding) {
    return binding.texture->size.pixels() * binding.texture->levels.front().size() < 65'536;
  };
  return std::ranges::all_of(scene.inputs.targets,
                             [](const auto& target) { return target.second.size->pixels() < 65'536; }) &&
         std::ranges::all_of(scene.capture->draws, [&](const auto& draw) {
           const Geometry& geometry = draw.second.geometry;
           return geometry.count < 1000 && geometry.instances < 100 &&
                  std::ranges::all_of(draw.second.textures, isSmall);
         });
}

}  // namespace

Reach capture(std::string_view bytes) {
  Reach reach = Reach::Refused;
  try {
    const Scene read = readCapture(captureFileOf(bytes), "fuzzed", "");
    reach = Reach::Read;
    if (!isQuickToDraw(read)) return reach;
    const Player player(read, compileScene(read));
    player.render(player.chosen(), {.run = {.maxSteps = 10'000}});
  } catch (const InputError&) {
    return reach;
  }
  return Reach::Ran;
}

Reach apitrace(std::string_view bytes) try {
  const std::string file = native::startsLikeApitrace(bytes) || bytes.empty()
                               ? std::string(bytes)
                               : made::ApiTrace::fileOf(std::string(bytes));
  std::size_t place = 0;
  const auto read = [&](std::size_t count) {
    return file.substr(std::min(std::exchange(place, place + count), file.size()), count);
  };
  native::TraceReader reader(read, "fuzzed");
  native::CaptureParts parts = native::partsOf(native::chooseFrame(reader, {}, "fuzzed"));
  return capture(packCapture(std::move(parts.index), parts.blobs));
} catch (const InputError&) {
  return Reach::Refused;
}

}  // namespace fragstep::fuzz
