#include "interpreter/analysis/why/pixel_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string_view>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/pipeline/stages/colour_writer.h"

namespace fragstep {
namespace {

constexpr std::size_t kAlphaChannel = 3;

std::string weighted(std::string_view value, BlendFactor factor) {
  constexpr auto kFactors = std::to_array<std::string_view>(
      {"0", "1", "source", "(1 - source)", "source alpha", "(1 - source alpha)", "target", "(1 - target)",
       "target alpha", "(1 - target alpha)", "constant", "(1 - constant)", "constant alpha", "(1 - constant alpha)",
       "second source", "(1 - second source)", "second alpha", "(1 - second alpha)",
       "min(source alpha, 1 - target alpha)"});
  if (factor == BlendFactor::Zero) return "0";
  if (factor == BlendFactor::One) return std::string(value);
  return fmt::format("{} * {}", value, kFactors[static_cast<std::size_t>(factor)]);
}

std::string blendFormula(const BlendFunction& function) {
  const std::string source = weighted("source", function.source);
  const std::string target = weighted("target", function.target);
  switch (function.equation) {
    case BlendEquation::Add: return source + " + " + target;
    case BlendEquation::Subtract: return source + " - " + target;
    case BlendEquation::ReverseSubtract: return target + " - " + source;
    case BlendEquation::Min: return "min(source, target)";
    case BlendEquation::Max: break;
  }
  return "max(source, target)";
}

// The channels, and the alpha as well if a factor weights them by it.
std::vector<std::size_t> withAlphaFor(std::vector<std::size_t> channels, const LandedFragment& fragment,
                                      BlendFactor alpha, BlendFactor oneMinusAlpha) {
  const auto reads = [&](BlendFactor factor) {
    return factor == alpha || factor == oneMinusAlpha || factor == BlendFactor::SourceAlphaSaturate;
  };
  const BlendFunction& function = fragment.blend.colour;
  if (fragment.blended && (reads(function.source) || reads(function.target)) && channels.back() != kAlphaChannel) {
    channels.push_back(kAlphaChannel);
  }
  return channels;
}

bool keepsPartOfEachSample(const PixelChannels& pixel) {
  const LandedFragment& writer = pixel.writer();
  return writer.blended ||
         std::ranges::any_of(pixel.channels, [&](std::size_t one) { return !writer.blend.mask[one]; });
}

std::string describeMixingOfSample(const PixelChannels& pixel) {
  const BlendState& blend = pixel.writer().blend;
  if (!pixel.writer().blended) return "the write mask keeps some channels";
  if (pixel.channels.front() == kAlphaChannel) return blendFormula(blend.alpha);
  if (pixel.channels.back() != kAlphaChannel || blend.alpha == blend.colour) return blendFormula(blend.colour);
  return fmt::format("{}; alpha: {}", blendFormula(blend.colour), blendFormula(blend.alpha));
}

}  // namespace

std::vector<ir::Word> PixelChannels::words() const {
  const PixelValue& value = fragments > 0                ? writer().after
                            : history->fragments.empty() ? history->last
                                                         : history->fragments.front().before;
  const std::optional<Colour> colour = samples == kAllSamples ? value.colour : meanOf(value.samples.value(), samples);
  std::vector<ir::Word> all;
  all.reserve(channels.size());
  for (const std::size_t channel : channels) {
    all.push_back(std::bit_cast<ir::Word>(isDepth() ? value.depth.value() : colour.value()[channel]));
  }
  return all;
}

bool PixelChannels::isFinite() const {
  return std::ranges::all_of(words(), [](ir::Word word) { return std::isfinite(std::bit_cast<float>(word)); });
}

PixelChannels PixelChannels::whenWritten() const {
  PixelChannels earlier = *this;
  const auto writes = [&](const LandedFragment& fragment) {
    return fragment.changesTarget() && (fragment.samples & samples) != 0 &&
           std::ranges::any_of(channels, [&](std::size_t one) { return fragment.blend.mask[one]; });
  };
  while (earlier.fragments > 0 && !writes(earlier.writer())) --earlier.fragments;
  return earlier;
}

SampleMask PixelChannels::otherSamples() const {
  return writer().after.samples ? static_cast<SampleMask>(samples & ~writer().samples) : 0;
}

bool PixelChannels::mixes() const { return keepsPartOfEachSample(*this) || otherSamples() != 0; }

PixelChannels PixelChannels::before() const {
  PixelChannels earlier{player, history, fragments - 1,
                        withAlphaFor(channels, writer(), BlendFactor::TargetAlpha, BlendFactor::OneMinusTargetAlpha),
                        keepsPartOfEachSample(*this) || otherSamples() == 0 ? samples : otherSamples()};
  if (!writer().blended && otherSamples() == 0)
    std::erase_if(earlier.channels, [&](std::size_t one) { return writer().blend.mask[one]; });
  return earlier;
}

std::string PixelChannels::describeMixing() const {
  if (otherSamples() == 0) return describeMixingOfSample(*this);
  return fmt::format(
      "the mean of {} samples, {} of them {}", std::popcount(samples),
      std::popcount(samples) - std::popcount(otherSamples()),
      keepsPartOfEachSample(*this) ? fmt::format("mixed ({})", describeMixingOfSample(*this)) : "written");
}

GraphValues PixelChannels::output(const AnalysisOptions& options) const {
  const Invocation& fragment = writer().invocation;
  const auto subject = std::make_shared<const AnalysedRun>(player, runOfDraw(history->run, fragment.draw), options);
  const std::uint32_t index = outputToTarget(player, fragment.draw, history->target);
  GraphValues given{std::make_shared<const FlowGraph>(subject, fragment, WhyTarget{.output = index}, options), {}};
  const std::vector<FlowGraph::ValueId> whole = given.graph->valuesOfOutput(index);
  for (const std::size_t channel :
       withAlphaFor(channels, writer(), BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha)) {
    if (channel < whole.size() && (writer().blended || writer().blend.mask[channel]))
      given.values.push_back(whole[channel]);
  }
  return given;
}

std::uint32_t outputToTarget(const Player& player, std::size_t pass, std::size_t target) {
  const CompiledPass& shader = player.pass(pass);
  if (player.showsOwnOutput(pass) && player.shownTarget(pass) == target) return shader.program->pictureOutput;
  const std::optional<std::size_t> location = player.targets().attachmentsOf(pass).locationOf(target);
  return location ? raster::colourOutputAt(shader.executableOfAllOutputs(), *location)
                  : bytecode::findOutput(*shader.program, ir::Output::Role::Depth);
}

std::optional<GraphValues> nonFiniteSourceOf(PixelChannels pixel, const AnalysisOptions& options) {
  for (pixel = pixel.whenWritten(); pixel.fragments > 0; pixel = pixel.before().whenWritten()) {
    if (!pixel.mixes() || pixel.before().isFinite()) return pixel.output(options);
  }
  return std::nullopt;
}

}  // namespace fragstep
