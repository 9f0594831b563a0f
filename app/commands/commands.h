#pragma once

#include <array>

#include "app/cli/command.h"

namespace fragstep {

extern const Command kWindowCommand;
extern const Command kCheckCommand;
extern const Command kRenderCommand;
extern const Command kTraceCommand;
extern const Command kHistoryCommand;
extern const Command kVerticesCommand;
extern const Command kDisasmCommand;
extern const Command kScanCommand;
extern const Command kProbeCommand;
extern const Command kProfileCommand;
extern const Command kWhyCommand;
extern const Command kDiffCommand;
extern const Command kCompareCommand;
extern const Command kDrawsCommand;
extern const Command kCaptureCommand;
extern const Command kSceneCommand;
extern const Command kDapCommand;

// In the order of the help.
inline constexpr std::array kCommands{
    &kWindowCommand,  &kCheckCommand, &kRenderCommand,  &kTraceCommand,   &kHistoryCommand, &kVerticesCommand,
    &kDisasmCommand,  &kScanCommand,  &kProbeCommand,   &kProfileCommand, &kWhyCommand,     &kDiffCommand,
    &kCompareCommand, &kDrawsCommand, &kCaptureCommand, &kSceneCommand,   &kDapCommand,
};

}  // namespace fragstep
