#include "interpreter/scene/capture/frame_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <tuple>

#include "core/support/error.h"
#include "interpreter/pipeline/samples.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/scene_limits.h"

namespace fragstep::capture {
namespace {

SceneSource suppliedSource(std::string_view name, std::string_view file, std::string_view macros = {}) {
  return {.name = fmt::format("<{}>", name),
          .text = fmt::format("#version 300 es\n{}{}", macros, findHostFile(file).value())};
}

const SceneSource& coveringTriangle() {
  static const SceneSource kSource = suppliedSource("triangle", "capture/triangle.glsl");
  return kSource;
}

SceneSource copyingShader(const TexelFormat& format) {
  const Encoding encoding = format.colour.encoding;
  const std::string_view prefix = !format.colour.isInteger() ? "" : encoding >= Encoding::Uint8 ? "u" : "i";
  return suppliedSource(fmt::format("copy of {}", format.depth ? "depth" : fmt::format("{}vec4", prefix)),
                        "capture/copy.glsl",
                        fmt::format("#define DEPTH {0:d}\n#define SAMPLER {1}sampler2D\n#define TEXEL {1}vec4\n",
                                    format.depth.has_value(), prefix));
}

Rect overlapOf(const Rect& first, const Rect& second) {
  const int x = std::max(first.x, second.x);
  const int y = std::max(first.y, second.y);
  return {x, y, std::max(std::min(first.x + first.width, second.x + second.width) - x, 0),
          std::max(std::min(first.y + first.height, second.y + second.height) - y, 0)};
}

bool coversWhole(const Rect& rect, Size size) {
  const Rect whole{0, 0, size.width, size.height};
  return overlapOf(rect, whole) == whole;
}

// Whether nothing that `earlier` wrote is left after `later`.
bool overwrites(const Clear& later, const Clear& earlier) {
  const Clear whole;
  return (!later.scissor || later.scissor == earlier.scissor) &&
         (!earlier.colour || (later.colour && later.colourMask == whole.colourMask)) &&
         (!earlier.depth || later.depth) &&
         (!earlier.stencil || (later.stencil && later.stencilMask == whole.stencilMask));
}

std::string_view wordFor(const RecordedDraw& draw) {
  if (draw.kind != RecordedDraw::Kind::Draw) return draw.kind == RecordedDraw::Kind::Clear ? "Clear" : "Copy";
  return draw.label.empty() ? std::string_view("Draw") : draw.label;
}

}  // namespace

void FrameBuilder::addClear(ImagePlace place, const Clear& clear) {
  const bool isDepth = images_.storage(place.texture).format.depth.has_value();
  Clear own{.scissor =
                clear.scissor && coversWhole(*clear.scissor, images_.sizeOf(place)) ? std::nullopt : clear.scissor};
  if (isDepth) {
    own.depth = clear.depth;
    own.stencil = clear.stencil;
    own.stencilMask = clear.stencilMask;
  } else {
    own.colour = clear.colour;
    own.colourMask = clear.colourMask;
  }
  if (const auto waiting = clears_.find(place); waiting != clears_.end() && !overwrites(own, waiting->second)) {
    const Clear& earlier = waiting->second;
    if (isDepth && earlier.scissor == own.scissor && !(earlier.stencil && own.stencil)) {
      if (!own.depth) own.depth = earlier.depth;
      if (!own.stencil) std::tie(own.stencil, own.stencilMask) = std::tie(earlier.stencil, earlier.stencilMask);
    } else {
      makeClear(place);
    }
  }
  clears_[place] = own;
}

void FrameBuilder::makeClear(ImagePlace place) {
  static const SceneSource kNothing = suppliedSource("clear", "capture/clear.glsl");
  const Clear clear = clears_.extract(place).mapped();
  PlannedPass pass{.vertex = coveringTriangle(), .fragment = kNothing, .recorded = {.kind = RecordedDraw::Kind::Clear}};
  if (images_.storage(place.texture).format.depth) {
    pass.depth = place;
  } else {
    pass.colours = {place};
  }
  addPass(std::move(pass), clear);
}

void FrameBuilder::settle(std::size_t texture) {
  for (auto next = clears_.lower_bound({texture}); next != clears_.end() && next->first.texture == texture;)
    makeClear((next++)->first);
}

// A draw has one clear for all its targets. Waiting clears that do not fit in it become passes of their own.
Clear FrameBuilder::takeClears(const PlannedPass& pass) {
  const auto waitingAt = [&](ImagePlace place) { return clears_.contains(place) ? clears_.at(place) : Clear{}; };
  std::vector<ImagePlace> colours;
  for (const std::optional<ImagePlace>& place : pass.colours) {
    if (place) colours.push_back(*place);
  }
  Clear clear = colours.empty() ? Clear{} : waitingAt(colours.front());
  if (std::ranges::any_of(colours, [&](ImagePlace place) { return waitingAt(place) != clear; })) clear = {};
  for (const ImagePlace place : colours) {
    if (clears_.contains(place) && !clear.colour) makeClear(place);
    clears_.erase(place);
  }
  if (!pass.depth || !clears_.contains(*pass.depth)) return clear;
  if (clear.colour && clear.scissor != waitingAt(*pass.depth).scissor) {
    makeClear(*pass.depth);
    return clear;
  }
  Clear both = clears_.extract(*pass.depth).mapped();
  both.colour = clear.colour;
  both.colourMask = clear.colourMask;
  return both;
}

// An image that the program has filled since it was last drawn on starts a new target.
std::string FrameBuilder::targetOf(ImagePlace place, const Clear& clear) {
  const SharedImage held = images_.held(place);
  if (held && held->origin == RecordedImage::Origin::Draw) return held->target;
  std::string name = images_.nameOf(place);
  for (const std::string stem = name; scene_.inputs.targets.contains(name);)
    name = fmt::format("{} ({})", stem, ++usesOfName_[stem] + 1);
  const TexelFormat& format = images_.storage(place.texture).format;
  scene_.inputs.targets[name] = {.colour = format.colour, .depth = format.depth, .size = images_.sizeOf(place)};
  if (!held || overwrites(clear, format.depth ? Clear{.depth = 0} : Clear{.colour = Colour{}})) return name;
  if (held->origin == RecordedImage::Origin::Upload) {
    frame_.starts[name] = images_.alone(place);
  } else {
    leaveOut(fmt::format("the generated mipmap that {} held before it was drawn on", name));
  }
  return name;
}

void FrameBuilder::leaveOutOfMultisampling(const PlannedPass& pass, int samples) {
  if (samples != kPixelSamples) leaveOut(fmt::format("{} samples a pixel, for which {} stand", samples, kPixelSamples));
  if (pass.fragment.text->find("centroid ") != std::string::npos)
    leaveOut("centroid interpolation, for which the pixel's centre stands");
}

void FrameBuilder::addPass(PlannedPass pass, const Clear& clear) {
  const std::size_t index = scene_.code.passes.size();
  if (index == limits::kDraws)
    throw InputError(frame_.path, fmt::format("the frame has more draws than the limit of {}", limits::kDraws));
  const std::string name = fmt::format("{} #{}", wordFor(pass.recorded), index);
  DrawInputs inputs{
      .state = pass.state, .colourTargets = std::vector<std::string>(), .depthTarget = "", .clear = clear};
  bool isOnScreen = false;
  const auto attach = [&](ImagePlace place) {
    std::string target = targetOf(place, clear);
    images_.markDrawn(place, target, index);
    if (const int samples = images_.storage(place.texture).samples; samples > 1) {
      frame_.multisampled.insert(target);
      if (pass.recorded.kind == RecordedDraw::Kind::Draw) leaveOutOfMultisampling(pass, samples);
    }
    if (place.texture == screen_) frame_.screen = target;
    isOnScreen = isOnScreen || place.texture == screen_;
    return target;
  };
  for (const std::optional<ImagePlace>& place : pass.colours)
    inputs.colourTargets->push_back(place ? attach(*place) : "");
  if (pass.depth) inputs.depthTarget = attach(*pass.depth);

  std::ranges::sort(leftOut_);
  std::ranges::unique_copy(std::exchange(leftOut_, {}), std::back_inserter(pass.recorded.leftOut));
  scene_.code.passes.push_back({.name = name,
                                .kind = isOnScreen ? PassKind::Image : PassKind::Buffer,
                                .source = std::move(pass.fragment),
                                .vertex = VertexCode{std::move(pass.vertex)}});
  scene_.inputs.draws[name] = std::move(inputs);
  frame_.draws[name] = std::move(pass.recorded);
}

void FrameBuilder::addDraw(PlannedPass pass) {
  if (!pass.state.depth.test && !pass.state.stencil.test) pass.depth.reset();
  const auto isAttached = [](const std::optional<ImagePlace>& place) { return place.has_value(); };
  if (!pass.depth && std::ranges::none_of(pass.colours, isAttached)) return leaveOut("a draw that has no target");
  // What was left out belongs to the draw, and not to a clear that has to be made first.
  std::vector<std::string> leftOut = std::exchange(leftOut_, {});
  const Clear clear = takeClears(pass);
  leftOut_ = std::move(leftOut);
  addPass(std::move(pass), clear);
}

void FrameBuilder::addCopy(ImagePlace from, ImagePlace to, std::array<int, 4> fromRect, std::array<int, 4> toRect,
                           bool linear, std::optional<Rect> scissor) {
  settle(from.texture);
  const TexelFormat& format = images_.storage(from.texture).format;
  const auto [left, bottom, right, top] = toRect;
  const Rect written{std::min(left, right), std::min(bottom, top), std::abs(right - left), std::abs(top - bottom)};
  PlannedPass pass{.vertex = coveringTriangle(),
                   .fragment = copyingShader(format),
                   .state = {.scissor = overlapOf(written, scissor.value_or(written))},
                   .recorded = {.kind = RecordedDraw::Kind::Copy, .geometry = {.count = 3}}};
  if (format.depth) {
    pass.depth = to;
    pass.state.depth = {.test = true, .function = Comparison::Always};
  } else {
    pass.colours = {to};
  }
  const auto call = [](std::string name, const std::array<int, 4>& corners) {
    return std::make_shared<const UniformCall>(UniformCall{std::move(name), {corners.begin(), corners.end()}});
  };
  pass.recorded.uniforms =
      std::make_shared<const UniformCalls>(UniformCalls{call("from", fromRect), call("to", toRect)});
  pass.recorded.textures.push_back(
      {.texture = images_.alone(from),
       .reading = {.filter = linear ? Filter::Linear : Filter::Nearest, .wrap = Wrap::Clamp}});
  addDraw(std::move(pass));
}

void FrameBuilder::finish() {
  if (screen_) settle(*screen_);
  if (scene_.code.passes.empty()) throw InputError(frame_.path, "the captured frame draws nothing");
  std::ranges::move(leftOut_, std::back_inserter(frame_.draws[scene_.code.passes.back().name].leftOut));
}

}  // namespace fragstep::capture
