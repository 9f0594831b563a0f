#include "interpreter/scene/play/host_values.h"

#include <array>

#include "interpreter/scene/hosts/wrapping.h"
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

}  // namespace

bool hostValueFits(HostValue value, const ir::Type& type) {
  switch (value) {
    case HostValue::None:
    case HostValue::Filtered:
    case HostValue::LastFrame: return false;
    case HostValue::Time:
    case HostValue::TimeDelta:
    case HostValue::Frame:
    case HostValue::FrameRate:
    case HostValue::Number: return type.isScalar();
    case HostValue::Aspect:
    case HostValue::Zeros:
    case HostValue::Ones: return type.isNumeric();
    case HostValue::Identity:
    case HostValue::CubeFace: return type.isMatrix();
    case HostValue::ChannelTimes: return type.isArray() && type.element().isScalar();
    case HostValue::ChannelSizes: return type.isArray() && type.element().isVector() && type.element().slots() == 3;
    default: return type.isVector();
  }
}

std::vector<double> hostNumbers(const HostUniform& uniform, const ir::Type& type, const HostState& state) {
  const double width = state.size.width;
  const double height = state.size.height;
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
    case HostValue::Frame: return {static_cast<double>(state.frame)};
    case HostValue::FrameRate: return {kFramesPerSecond};
    case HostValue::Mouse: return {state.mouse.begin(), state.mouse.end()};
    case HostValue::UnitMouse: return {state.mouse[0] / width, state.mouse[1] / height};
    case HostValue::Ones: return {1, 1, 1, 1};
    case HostValue::Identity: return identityMatrix(type);
    case HostValue::Number: return {uniform.number};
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
