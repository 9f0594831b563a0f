#include <array>

#include "ui/shell/commands/commands.h"
#include "ui/views/analysis/analysis_panels.h"

namespace fragstep {

Panels withAnalysisPanels(Panels panels, SourcePanel& source) {
  for (const auto make :
       {makeProblemsPanel, makeWhyPanel, makeProbePanel, makeDiffPanel, makeProfilePanel, makeComparePanel}) {
    panels.push_back(make(source));
  }
  return panels;
}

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
  };
  return kCommands;
}

}  // namespace fragstep
