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
  const ColourRounding rounding = rounding_;  // A copy can stay in registers across the stores.
  if (!state_.enabled && bitsOf(mask) == 0xf) {
    return lanes.forEach([&](int lane) {
      const std::uint32_t pixel = pixels[lane];
      storeFour(rounding.rounded(loadFour(sources[lane].data())), colours[pixel].data());
      marks[pixel] = 0;
    });
  }

  if (state_.enabled && bitsOf(mask) == 0xf && isUsual(state_.colour) && isUsual(state_.alpha)) {
    const UsualFactors ofSource(state_.colour.source, state_.alpha.source);
    const UsualFactors ofTarget(state_.colour.target, state_.alpha.target);
    return lanes.forEach([&](int lane) {
      const std::uint32_t pixel = pixels[lane];
      const Four source = rounding.clamped(loadFour(sources[lane].data()));
      const Four alpha = fourOf(source[3]);
      const Four sum = ofSource.term(source, alpha) + ofTarget.term(loadFour(colours[pixel].data()), alpha);
      storeFour(rounding.rounded(sum), colours[pixel].data());
      marks[pixel] = 0;
    });
  }

  std::array<Colour, kLanes> seconds;
  if (secondOutput_ != ir::kNone) machine.readColours(secondOutput_, seconds);
  lanes.forEach([&](int lane) {
    const std::uint32_t pixel = pixels[lane];
    const Four stored = loadFour(colours[pixel].data());
    Four colour = loadFour(sources[lane].data());
    if (state_.enabled)
      colour = blend(colour, secondOutput_ != ir::kNone ? loadFour(seconds[lane].data()) : Four{}, stored);
    storeFour(mask ? rounding.rounded(colour) : stored, colours[pixel].data());
    marks[pixel] = 0;
  });
}

Four ColourWriter::blend(Four source, Four second, Four stored) const {
  const BlendInputs inputs{rounding_.clamped(source), rounding_.clamped(second), stored, constant_};
  Four colour = blendWith(state_.colour, inputs);
  if (state_.alpha != state_.colour) colour[3] = blendWith(state_.alpha, inputs)[3];
  return colour;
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
