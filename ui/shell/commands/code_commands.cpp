#include <array>

#include "ui/shell/commands/commands.h"
#include "ui/views/editor/source_panel.h"

namespace fragstep {

std::span<const UiCommand> codeCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"go-to-definition", "Go to definition", "Ctrl+B", Needs::Nothing,
                [](Target target) { target.source.goToDefinition(); }},
      UiCommand{"find-uses", "Find uses", "Ctrl+Shift+B", Needs::Nothing,
                [](Target target) { target.source.findUses(); }},
      UiCommand{"outline", "Outline…", "Ctrl+Shift+O", Needs::Nothing,
                [](Target target) { target.source.openOutline(); }},
      UiCommand{"search-tabs", "Search all tabs…", "Ctrl+Shift+F", Needs::Nothing,
                [](Target target) { target.source.searchAllTabs(); }},
      UiCommand{"jump-back", "Back to where you jumped from", "Alt+Left", Needs::Nothing,
                [](Target target) { target.source.retraceJump(true); }, nullptr, true},
      UiCommand{"jump-forward", "Jump forward again", "Alt+Right", Needs::Nothing,
                [](Target target) { target.source.retraceJump(false); }},
      UiCommand{"fold", "Fold unused code", "", Needs::Shader, [](Target target) { target.source.toggleFolding(); },
                [](const CommandTarget& target) { return target.source.folds(); }, true},
      // Whichever field has the keyboard takes Ctrl+Space itself, which it could not if a command had that key.
      UiCommand{"complete", "Complete the word (Ctrl+Space)", "", Needs::Shader,
                [](Target target) { target.source.complete(); }, nullptr, true},
  };
  return kCommands;
}

}  // namespace fragstep
