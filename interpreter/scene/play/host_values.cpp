#include "interpreter/scene/play/host_values.h"

#include <array>
#include <cmath>

#include "interpreter/scene/hosts/wrapping.h"
#include "interpreter/scene/play/default_pictures.h"
#include "interpreter/scene/play/texture_layout.h"

namespace fragstep {
namespace {

std::vector<double> faceMatrix(const HostState& state) {
  const auto face = static_cast<std::size_t>(state.face);
  const std::array<double, 3> corner = cubeDirection(face, -1, -1);
  std::vector<double> matrix(9);
  for (std::size_t row = 0; row < 3; ++row) {
    matrix[row] = (cubeDirection(face, 1, -1)[row] - corner[row]) / state.size.width;
    matrix[3 + row] = (cubeDirection(face, -1, 1)[row] - corner[row]) / state.size.height;
    matrix[6 + row] = corner[row];
  }
  return matrix;
}

std::vector<double> identityMatrix(const ir::Type& type) {
  std::vector<double> matrix(type.slots());
  for (std::size_t at = 0; at < matrix.size(); at += type.shape().rows + 1U) matrix[at] = 1;
  return matrix;
}

std::vector<double> channelSizes(const HostState& state) {
  std::vector<double> sizes;
  for (int channel = 0; channel < kChannels; ++channel) {
    for (const int side : state.sizeOfSampler(channelName(channel))) sizes.push_back(side);
  }
  return sizes;
}

// The cursor has always just jumped at a whole second, so that a still picture shows its trail.
constexpr double kCursorLead = 0.05;
double cursorJumps(const HostState& state) { return std::floor(state.time + kCursorLead); }

// A cell of the stand-in terminal, with y up.
std::vector<double> cursorCell(const HostState& state, double jumps) {
  const bool even = std::fmod(jumps, 2) == 0;
  const double column = std::floor(state.size.width * (even ? 0.7 : 0.2) / kTerminalCell.width);
  const double line = std::floor(state.size.height * (even ? 0.6 : 0.25) / kTerminalCell.height);
  return {column * kTerminalCell.width, state.size.height - line * kTerminalCell.height, kTerminalCell.width,
          kTerminalCell.height};
}

// Eight colours and their bright forms, then xterm's cube of 6x6x6 and its 24 greys.
std::vector<double> terminalPalette() {
  std::vector<double> channels;
  for (int index = 0; index < 16; ++index) {
    for (const int bit : {1, 2, 4})
      channels.push_back(((index & bit) != 0 ? 170 : 0) / 255.0 + (index < 8 ? 0 : 85 / 255.0));
  }
  for (int index = 0; index < 216; ++index) {
    for (const int level : {index / 36, index / 6 % 6, index % 6})
      channels.push_back((level == 0 ? 0 : 55 + 40 * level) / 255.0);
  }
  for (int index = 0; index < 24; ++index) channels.insert(channels.end(), 3, (8 + 10 * index) / 255.0);
  return channels;
}

std::vector<double> dateNumbers(const HostState& state, double january) {
  if (!state.date) return {};
  const CalendarTime now = state.date->after(state.time);
  return {static_cast<double>(now.year), now.month - 1 + january, static_cast<double>(now.day), now.seconds};
}

}  // namespace

bool hostValueFits(HostValue value, const ir::Type& type) {
  switch (value) {
    case HostValue::None:
    case HostValue::Filtered:
    case HostValue::LastFrame: return false;
    case HostValue::Time:
    case HostValue::TimeDelta:
    case HostValue::TimeSinceLastFrame:
    case HostValue::CursorTime:
    case HostValue::Frame:
    case HostValue::FrameRate:
    case HostValue::Number: return type.isScalar();
    case HostValue::Aspect:
    case HostValue::Date:
    case HostValue::Numbers:
    case HostValue::Zeros:
    case HostValue::Ones: return type.isNumeric();
    case HostValue::Identity:
    case HostValue::PixelsToClip:
    case HostValue::CubeFace: return type.isMatrix();
    case HostValue::ChannelTimes: return type.isArray() && type.element().isScalar();
    case HostValue::Palette:
    case HostValue::ChannelSizes: return type.isArray() && type.element().isVector() && type.element().slots() == 3;
    default: return type.isVector();
  }
}

std::vector<double> hostNumbers(const HostUniform& uniform, const ir::Type& type, const HostState& state) {
  const std::array<int, 3> sides =
      uniform.of.empty() ? std::array{state.size.width, state.size.height, 1} : state.sizeOfSampler(uniform.of);
  // A shader need not declare the sampler, and its host would still have a picture there.
  const double width = sides[0] > 0 ? sides[0] : state.size.width;
  const double height = sides[1] > 0 ? sides[1] : state.size.height;
  switch (uniform.value) {
    case HostValue::Size: return {width, height, 1};
    case HostValue::SizeAndTexel: return {width, height, 1 / width, 1 / height};
    case HostValue::SizeAndOffset: return {width, height};
    case HostValue::SizeAndFlip: return {width, height, -1};
    case HostValue::OffsetAndSize: return {0, 0, width, height};
    case HostValue::Texel: return {1 / width, 1 / height};
    case HostValue::TexelCentres: return {0.5 / width, 0.5 / height, 1 - 0.5 / width, 1 - 0.5 / height};
    case HostValue::Aspect: return {width / height, 1};
    case HostValue::Time: return {state.time};
    case HostValue::TimeDelta: return {1 / kFramesPerSecond};
    case HostValue::TimeSinceLastFrame: return {state.frame == 0 ? 0 : 1 / kFramesPerSecond};
    case HostValue::Date: return dateNumbers(state, uniform.number);
    case HostValue::Frame: return {state.frame + uniform.number};
    case HostValue::PixelsToClip: return {2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, -0.1, 0, -1, 1, 0, 1};
    case HostValue::Cursor: return cursorCell(state, cursorJumps(state) + uniform.number);
    case HostValue::CursorTime: return {cursorJumps(state) - kCursorLead};
    case HostValue::Palette: return terminalPalette();
    case HostValue::FrameRate: return {kFramesPerSecond};
    case HostValue::Mouse: return {state.mouse.begin(), state.mouse.end()};
    case HostValue::UnitMouse: return {state.mouse[0] / width, state.mouse[1] / height};
    case HostValue::Ones: return {1, 1, 1, 1};
    case HostValue::Identity: return identityMatrix(type);
    case HostValue::Number: return {uniform.number};
    case HostValue::Numbers: return {uniform.numbers.begin(), uniform.numbers.end()};
    case HostValue::ChannelTimes: return {state.time, state.time, state.time, state.time};
    case HostValue::ChannelSizes: return channelSizes(state);
    case HostValue::CubeFace: return faceMatrix(state);
    case HostValue::None:
    case HostValue::Filtered:
    case HostValue::Zeros:
    case HostValue::LastFrame: break;
  }
  return {};
}

}  // namespace fragstep
