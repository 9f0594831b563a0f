#pragma once

#include <array>
#include <string>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/common/survey.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {

inline constexpr int kChannels = 4;
using ChannelTypes = std::array<ir::Dimension, kChannels>;
std::string channelName(int channel);  // Such as "iChannel0".

struct Wrapping {
  const Host& host;
  const Survey& survey;
  PassKind kind;
  std::string entry;  // The function to start at; empty for the host's usual entry.
  ChannelTypes channels;
  std::string declarations;  // See HostHeader.
};

// Puts the host's hidden declarations before the request's files, and the host's hidden `main` after them.
CompileRequest wrapShader(CompileRequest request, const Wrapping& wrapping);

// A failed compile that points at what Host::readHeader found wrong in `shader`.
CompileResult resultOfBadHeader(const SourceFile& shader, Problem problem);

}  // namespace fragstep
