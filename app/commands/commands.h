#pragma once

#include <array>

#include "app/cli/command.h"

namespace fragstep {

extern const Command kWindowCommand;
extern const Command kCheckCommand;
extern const Command kRenderCommand;
extern const Command kTraceCommand;
extern const Command kDisasmCommand;
extern const Command kSceneCommand;

// In the order of the help.
inline constexpr std::array kCommands{
    &kWindowCommand, &kCheckCommand, &kRenderCommand, &kTraceCommand, &kDisasmCommand, &kSceneCommand,
};

}  // namespace fragstep
