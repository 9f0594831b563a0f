#pragma once

#include <array>
#include <string>

#include "core/frontends/glsl/compile.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/hosts/survey.h"

namespace fragstep {

inline constexpr int kChannels = 4;
using ChannelTypes = std::array<ir::Dimension, kChannels>;
std::string channelName(int channel);  // "iChannel0"

inline constexpr Version kShadertoyVersion{300, true};

struct Wrapping {
  const Host& host;
  const Survey& survey;
  PassKind kind;
  std::string entry;  // Empty for the host's own.
  ChannelTypes channels;

  // The function that the host's `main` calls; empty for a shader that has its own.
  std::string calledFunction() const;
};

// Puts the host's hidden declarations before the request's files, and its hidden `main` after them.
CompileRequest wrapShader(CompileRequest request, const Wrapping& wrapping);

}  // namespace fragstep
