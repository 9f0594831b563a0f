#include <array>

#include "ui/model/workbench.h"
#include "ui/shell/commands/commands.h"

namespace fragstep {

std::span<const UiCommand> analysisCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"next-problem", "Go to the next problem", "Alt+S", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Problems"); }},
      UiCommand{"why", "Why this colour?", "Alt+W", Needs::Session,
                [](Target target) { target.bench.requests.explain({}); }},
      UiCommand{"follow-nan", "Follow the NaN", "Alt+N", Needs::Session,
                [](Target target) { target.bench.requests.explain({.followsNan = true}); }},
      UiCommand{"probe", "Probe the cursor's line…", "Alt+P", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Probe"); }},
      UiCommand{"diff", "Keep this pixel for a diff", "Alt+D", Needs::Session,
                [](Target target) { target.bench.requests.focusPanel("Diff"); }},
      UiCommand{"profile", "Go to the costliest line", "Alt+H", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Profile"); }},
      UiCommand{"compare", "Compare with OpenGL", "Alt+C", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Compare"); }},
      UiCommand{"other-gpus", "Will it look the same on another GPU?", "Alt+G", Needs::Shader,
                [](Target target) { target.bench.requests.focusPanel("Other GPUs"); }},
  };
  return kCommands;
}

}  // namespace fragstep
