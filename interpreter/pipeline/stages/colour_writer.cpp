#include "interpreter/pipeline/stages/colour_writer.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace fragstep::raster {
namespace {

struct BlendInputs {
  Four source;
  Four second;
  Four target;
  Four constant;
};

Four factorOf(BlendFactor factor, const BlendInputs& in) {
  switch (factor) {
    case BlendFactor::Zero: return fourOf(0);
    case BlendFactor::One: return fourOf(1);
    case BlendFactor::SourceColour: return in.source;
    case BlendFactor::OneMinusSourceColour: return 1.0F - in.source;
    case BlendFactor::SourceAlpha: return fourOf(in.source[3]);
    case BlendFactor::OneMinusSourceAlpha: return fourOf(1 - in.source[3]);
    case BlendFactor::TargetColour: return in.target;
    case BlendFactor::OneMinusTargetColour: return 1.0F - in.target;
    case BlendFactor::TargetAlpha: return fourOf(in.target[3]);
    case BlendFactor::OneMinusTargetAlpha: return fourOf(1 - in.target[3]);
    case BlendFactor::ConstantColour: return in.constant;
    case BlendFactor::OneMinusConstantColour: return 1.0F - in.constant;
    case BlendFactor::ConstantAlpha: return fourOf(in.constant[3]);
    case BlendFactor::OneMinusConstantAlpha: return fourOf(1 - in.constant[3]);
    case BlendFactor::SecondColour: return in.second;
    case BlendFactor::OneMinusSecondColour: return 1.0F - in.second;
    case BlendFactor::SecondAlpha: return fourOf(in.second[3]);
    case BlendFactor::OneMinusSecondAlpha: return fourOf(1 - in.second[3]);
    case BlendFactor::SourceAlphaSaturate: break;
  }
  const float least = std::min(in.source[3], 1 - in.target[3]);
  return Four{least, least, least, 1};
}

Four blendWith(BlendFunction function, const BlendInputs& in) {
  // A factor of zero drops its term, even one that is NaN or infinite.
  const auto term = [&](Four colour, BlendFactor factor) {
    return factor == BlendFactor::Zero ? Four{} : colour * factorOf(factor, in);
  };
  switch (function.equation) {
    case BlendEquation::Min: return in.source < in.target ? in.source : in.target;
    case BlendEquation::Max: return in.source > in.target ? in.source : in.target;
    case BlendEquation::Subtract: return term(in.source, function.source) - term(in.target, function.target);
    case BlendEquation::ReverseSubtract: return term(in.target, function.target) - term(in.source, function.source);
    case BlendEquation::Add: break;
  }
  return term(in.source, function.source) + term(in.target, function.target);
}

// A factor of Zero, One, SourceAlpha or OneMinusSourceAlpha for the colour, and one for alpha. These are nearly all
// that programs use, and need no branch.
class UsualFactors {
 public:
  static bool has(BlendFactor factor) {
    using enum BlendFactor;
    return factor == Zero || factor == One || factor == SourceAlpha || factor == OneMinusSourceAlpha;
  }

  UsualFactors(BlendFactor colour, BlendFactor alpha) {
    const auto is = [&](BlendFactor factor) {
      return lanesOf({colour == factor, colour == factor, colour == factor, alpha == factor});
    };
    isKept_ = ~is(BlendFactor::Zero);
    takesAlpha_ = is(BlendFactor::SourceAlpha) | is(BlendFactor::OneMinusSourceAlpha);
    sign_ = is(BlendFactor::OneMinusSourceAlpha) ? fourOf(-1) : fourOf(1);
    base_ = is(BlendFactor::SourceAlpha) ? fourOf(-0.0F) : fourOf(1);
  }

  Four term(Four colour, Four sourceAlpha) const {
    return isKept_ ? colour * (base_ + (takesAlpha_ ? sign_ * sourceAlpha : Four{})) : Four{};
  }

 private:
  FourInts isKept_;
  FourInts takesAlpha_;
  Four sign_;
  Four base_;
};

bool isUsual(BlendFunction function) {
  return function.equation == BlendEquation::Add && UsualFactors::has(function.source) &&
         UsualFactors::has(function.target);
}

// `colourOf(lane, stored)` gives what a lane's pixel is to hold.
template <class ColourOf>
[[gnu::flatten]] void writeEach(LaneMask lanes, const LanePixels& pixels, Colour* colours, unsigned char* marks,
                                ColourOf colourOf) {
  lanes.forEach([&](int lane) {
    const std::uint32_t pixel = pixels[lane];
    storeFour(colourOf(lane, loadFour(colours[pixel].data())), colours[pixel].data());
    marks[pixel] = 0;
  });
}

}  // namespace

std::uint32_t colourOutputAt(const Executable& fragment, std::size_t location, int blendSource) {
  const std::vector<bytecode::Output>& outputs = fragment.program().outputs;
  for (std::uint32_t index = 0; index < outputs.size(); ++index) {
    const bytecode::Output& output = outputs[index];
    if (output.role != ir::Output::Role::Colour || output.blendSource != blendSource) continue;
    if (fragment.lowered().outputs[index].slots.empty()) continue;
    if (output.everyTarget || static_cast<std::size_t>(std::max(output.location, 0)) == location) return index;
  }
  return ir::kNone;
}

std::vector<ColourWriter> ColourWriter::allOf(const Draw& draw, const Targets& targets) {
  std::vector<ColourWriter> writers;
  for (std::size_t location = 0; location < targets.colours.size(); ++location) {
    const std::uint32_t output = colourOutputAt(draw.fragment.executable, location);
    if (output == ir::kNone || !targets.colours[location]) continue;
    writers.push_back(ColourWriter(draw, *targets.colours[location], location, output));
  }
  return writers;
}

ColourWriter::ColourWriter(const Draw& draw, ColourTarget& target, std::size_t location, std::uint32_t output)
    : target_(&target),
      rounding_(target.format),
      state_(draw.state.blendAt.at(location).value_or(draw.state.blend)),
      constant_(rounding_.clamped(loadFour(draw.state.blendConstant.data()))),
      output_(output),
      secondOutput_(colourOutputAt(draw.fragment.executable, location, 1)) {
  const std::vector<bytecode::Output>& outputs = draw.fragment.executable.program().outputs;
  for (std::uint32_t index = 0; index < outputs.size(); ++index) {
    if (outputs[index].role != ir::Output::Role::IntegerColour || outputs[index].name != outputs[output].name) continue;
    if (draw.fragment.executable.lowered().outputs[index].slots.empty()) continue;
    integerOutput_ = index;
    outputIsSigned_ = ir::scalarsOf(outputs[index].type).front() == ir::Scalar::Int;
  }
}

void ColourWriter::write(const LaneMachine& machine, LaneMask lanes, const LanePixels& pixels) const {
  const FourInts mask = lanesOf(state_.mask);
  if (bitsOf(mask) == 0) return;
  unsigned char* const marks = target_->frame.discarded.data();
  if (target_->format.isInteger()) {
    lanes.forEach([&](int lane) { marks[pixels[lane]] = 0; });
    return writeIntegers(machine, lanes, pixels);
  }

  std::array<Colour, kLanes> sources;
  machine.readColours(output_, sources);
  Colour* const colours = target_->frame.colours.data();
  if (!state_.enabled && bitsOf(mask) == 0xf) {
    if (rounding_.roundAll(sources))
      return writeEach(lanes, pixels, colours, marks, [&](int lane, Four) { return loadFour(sources[lane].data()); });
    return rounding_.withRounder([&](auto round) {
      writeEach(lanes, pixels, colours, marks, [&](int lane, Four) { return round(loadFour(sources[lane].data())); });
    });
  }

  if (state_.enabled && bitsOf(mask) == 0xf && isUsual(state_.colour) && isUsual(state_.alpha)) {
    const ColourRounding rounding = rounding_;  // A copy can stay in registers across the stores.
    const UsualFactors ofSource(state_.colour.source, state_.alpha.source);
    const UsualFactors ofTarget(state_.colour.target, state_.alpha.target);
    return rounding_.withRounder([&](auto round) {
      writeEach(lanes, pixels, colours, marks, [&](int lane, Four stored) {
        const Four source = rounding.clamped(loadFour(sources[lane].data()));
        const Four alpha = fourOf(source[3]);
        return round(ofSource.term(source, alpha) + ofTarget.term(stored, alpha));
      });
    });
  }

  std::array<Colour, kLanes> seconds;
  if (secondOutput_ != ir::kNone) machine.readColours(secondOutput_, seconds);
  writeEach(lanes, pixels, colours, marks, [&](int lane, Four stored) {
    const Four second = secondOutput_ != ir::kNone ? loadFour(seconds[lane].data()) : Four{};
    return written(loadFour(sources[lane].data()), second, stored);
  });
}

void ColourWriter::writeSamples(const LaneMachine& machine, LaneMask lanes, const LanePixels& pixels,
                                const LaneSamples& samples) const {
  if (target_->format.isInteger()) {
    LaneMask firsts;
    lanes.forEach([&](int lane) {
      if (hasSample(samples[lane], 0)) firsts.add(lane);
    });
    return write(machine, firsts, pixels);
  }
  // All splitting comes first, so that the fragments of one pixel all go the same way, and keep their order.
  Frame& frame = target_->frame;
  SplitPixels& split = target_->split;
  lanes.forEach([&](int lane) {
    if (samples[lane] != kAllSamples) split.split(pixels[lane], frame.colours[pixels[lane]]);
  });
  LaneMask apart;
  lanes.forEach([&](int lane) {
    if (split.has(pixels[lane])) apart.add(lane);
  });
  write(machine, lanes.without(apart), pixels);
  if (!apart.any()) return;

  std::array<Colour, kLanes> sources;
  std::array<Colour, kLanes> seconds;
  machine.readColours(output_, sources);
  if (secondOutput_ != ir::kNone) machine.readColours(secondOutput_, seconds);
  writeEach(apart, pixels, frame.colours.data(), frame.discarded.data(), [&](int lane, Four) {
    const Four second = secondOutput_ != ir::kNone ? loadFour(seconds[lane].data()) : Four{};
    Samples<Colour>& held = split.at(pixels[lane]);
    for (unsigned left = samples[lane]; left != 0; left &= left - 1) {
      float* const sample = held[std::countr_zero(left)].data();
      storeFour(written(loadFour(sources[lane].data()), second, loadFour(sample)), sample);
    }
    return rounding_.rounded(loadFour(meanOf(held).data()));
  });
}

Four ColourWriter::written(Four source, Four second, Four stored) const {
  if (state_.enabled) {
    const BlendInputs inputs{rounding_.clamped(source), rounding_.clamped(second), stored, constant_};
    source = blendWith(state_.colour, inputs);
    if (state_.alpha != state_.colour) source[3] = blendWith(state_.alpha, inputs)[3];
  }
  return lanesOf(state_.mask) ? rounding_.rounded(source) : stored;
}

void ColourWriter::writeIntegers(const LaneMachine& machine, LaneMask lanes, const LanePixels& pixels) const {
  const bool isExact = integerOutput_ != ir::kNone;
  std::array<LaneValues, 4> channels;
  for (std::uint32_t c = 0; c < 4; ++c) channels[c] = machine.output(isExact ? integerOutput_ : output_, c);
  const auto numberOf = [&](ir::Word word) -> double {
    if (!isExact) return std::bit_cast<float>(word);
    return outputIsSigned_ ? static_cast<double>(std::bit_cast<std::int32_t>(word)) : static_cast<double>(word);
  };
  // Neighbours mostly write the same, such as an object's number.
  std::optional<IntegerColour> last;
  IntegerColour given{};
  Colour numbers{};
  const bool isWhole = state_.mask == ColourMask{true, true, true, true};
  lanes.forEach([&](int lane) {
    const IntegerColour words{channels[0][lane], channels[1][lane], channels[2][lane], channels[3][lane]};
    if (!last || bitsOf(std::bit_cast<FourInts>(words) != std::bit_cast<FourInts>(*last)) != 0) {
      last = words;
      given =
          rounding_.storedIntegers({numberOf(words[0]), numberOf(words[1]), numberOf(words[2]), numberOf(words[3])});
      numbers = rounding_.numbersOf(given);
    }
    IntegerColour& stored = target_->integers[pixels[lane]];
    if (isWhole) stored = given;
    for (std::size_t c = 0; !isWhole && c < 4; ++c) {
      if (state_.mask[c]) stored[c] = given[c];
    }
    target_->frame.colours[pixels[lane]] = isWhole ? numbers : rounding_.numbersOf(stored);
  });
}

}  // namespace fragstep::raster
