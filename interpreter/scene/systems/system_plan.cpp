#include "interpreter/scene/systems/system_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/system/read_file.h"
#include "interpreter/scene/pictures/picture_file.h"
#include "interpreter/scene/systems/formula.h"

namespace fragstep {
namespace {

constexpr Size kSizeOfUnreadablePicture{256, 256};  // That of TextureStore::standIn.

int sideOf(double length) {
  return std::isnan(length) ? 1 : static_cast<int>(std::clamp(std::round(length), 1.0, 1e9));
}

}  // namespace

SystemPlan::SystemPlan(Scene scene) : scene_(std::move(scene)) {
  for (std::size_t pass = 0; pass < scene_.code.passes.size(); ++pass) addDraw(pass);
}

void SystemPlan::addDraw(std::size_t pass) {
  const std::string& name = scene_.code.passes[pass].name;
  const SystemDraw& rule = scene_.system->drawOf(name);
  std::vector<std::string> targets = drawInputsOf(scene_, pass).colourTargets.value_or(std::vector<std::string>{});
  const auto shared = targets.empty() ? firstWriters_.end() : firstWriters_.find(targets.front());
  PlannedDraw draw{.size = scene_.inputs.size};
  try {
    draw.skipped = !rule.when.empty() && !holdsTrue(evaluate(rule.when, pass).front());
    const auto declared = scene_.inputs.targets.find(targets.empty() ? name : targets.front());
    if (declared != scene_.inputs.targets.end() && declared->second.size) {
      draw.size = *declared->second.size;
    } else if (shared != firstWriters_.end()) {
      draw.size = draws_[shared->second].size;
    } else if (!rule.size.empty()) {
      const Size size = evaluateSize(rule.size, pass);
      checkPictureSize(size, "");
      draw.size = size;
    }
  } catch (const InputError& error) {
    if (!draw.skipped) draw.mistake = error.what();
  }
  draws_.push_back(std::move(draw));
  targets.push_back(name);
  for (const std::string& target : targets) firstWriters_.emplace(target, pass);
}

Size SystemPlan::evaluateSize(const std::string& formula, std::size_t pass) const {
  const std::vector<double> sides = evaluate(formula, pass);
  if (sides.size() != 2) throw InputError("", fmt::format("'{:.200}' is not a width and a height", formula));
  return {sideOf(sides[0]), sideOf(sides[1])};
}

Size SystemPlan::standInSize(const SystemPicture& picture) const {
  constexpr int kLongestSide = 4096;
  const Size size = picture.standInSize.empty() ? scene_.inputs.size : evaluateSize(picture.standInSize, 0);
  return {std::min(size.width, kLongestSide), std::min(size.height, kLongestSide)};
}

TextureInput SystemPlan::pastSkippedPasses(TextureInput input) const {
  std::size_t before = draws_.size();
  while (input.kind == TextureInput::Kind::Pass) {
    const auto writer = firstWriters_.find(input.name);
    if (writer == firstWriters_.end() || writer->second >= before || !draws_[writer->second].skipped) break;
    before = writer->second;
    const std::string& other = scene_.system->drawOf(scene_.code.passes[before].name).otherwise;
    if (other.empty()) break;
    input.name = other;
    if (scene_.system->pictures.contains(other)) input.kind = TextureInput::Kind::Picture;
  }
  return withBoundPicture(scene_, std::move(input));
}

std::size_t SystemPlan::resultPass() const {
  const std::string& named = scene_.system->result;
  const std::size_t last = scene_.code.passes.size() - 1;
  const TextureInput result = pastSkippedPasses(
      {.kind = TextureInput::Kind::Pass, .name = named.empty() ? scene_.code.passes[last].name : named});
  const auto pass = std::ranges::find(scene_.code.passes, result.name, &Pass::name);
  return pass == scene_.code.passes.end() ? last : static_cast<std::size_t>(pass - scene_.code.passes.begin());
}

Size SystemPlan::sizeOfFile(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = fileSizes_.try_emplace(path, kSizeOfUnreadablePicture);
  try {
    if (isNew) known->second = uprightSizeOf(readFile(path, limits::kPictureFileBytes, "a picture"), path);
  } catch (const InputError&) {
    return kSizeOfUnreadablePicture;  // Binding the sampler reports the error.
  }
  return known->second;
}

std::optional<Size> SystemPlan::sizeOfInput(const TextureInput& given) const {
  const TextureInput input = pastSkippedPasses(given);
  if (input.kind == TextureInput::Kind::File && !input.paths.empty()) return sizeOfFile(input.paths.front());
  if (input.kind == TextureInput::Kind::Pass) {
    const auto writer = firstWriters_.find(input.name);
    if (writer == firstWriters_.end() || draws_[writer->second].skipped) return std::nullopt;
    return draws_[writer->second].size;
  }
  const auto picture = scene_.system->pictures.find(input.name);
  if (input.kind != TextureInput::Kind::Picture || picture == scene_.system->pictures.end()) {
    return kSizeOfUnreadablePicture;
  }
  if (!picture->second.texels) return standInSize(picture->second);
  const TextureLevel& base = picture->second.texels->levels().front();
  return Size{base.width, base.height};
}

std::optional<Size> SystemPlan::sizeOfNamed(const std::string& name, std::size_t pass) const {
  if (name.empty()) return pass < draws_.size() ? std::optional(draws_[pass].size) : std::nullopt;
  if (const std::optional<TextureInput> bound = textureOf(scene_, pass, name)) return sizeOfInput(*bound);
  const bool isPicture = scene_.system->pictures.contains(name);
  return sizeOfInput({.kind = isPicture ? TextureInput::Kind::Picture : TextureInput::Kind::Pass, .name = name});
}

std::optional<double> SystemPlan::valueOfUniform(const std::string& name, std::size_t pass) const {
  if (name == "WIDTH") return scene_.inputs.size.width;
  if (name == "HEIGHT") return scene_.inputs.size.height;
  for (const UniformValues* given : {&drawInputsOf(scene_, pass).uniforms, &scene_.inputs.uniforms}) {
    const auto found = given->find(name);
    if (found != given->end() && !found->second.empty()) return found->second.front();
  }
  const ShaderParameter* parameter = scene_.system->parameterNamed(name);
  if (parameter == nullptr) return std::nullopt;
  return parameter->initial.empty() ? 0 : parameter->initial.front();
}

std::vector<double> SystemPlan::evaluate(std::string_view formula, std::size_t pass, int frame, double time) const {
  const auto valueOf = [&](std::string_view name) -> std::optional<double> {
    if (dropPrefix(name, "$")) return valueOfUniform(std::string(name), pass);
    if (name == "frame") return frame;
    return name == "time" ? std::optional(time) : std::nullopt;
  };
  const auto runs = [&](std::string_view name) {
    const auto writer = firstWriters_.find(std::string(name));
    return writer != firstWriters_.end() && !draws_[writer->second].skipped;
  };
  return evaluateFormula(formula,
                         {valueOf, [&](std::string_view name) { return sizeOfNamed(std::string(name), pass); }, runs});
}

}  // namespace fragstep
