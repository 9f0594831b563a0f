#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/widgets/icons.h"
#include "ui/views/capture/capture_dialog.h"
#include "ui/views/start/new_shader_dialog.h"
#include "ui/views/start/previews.h"

namespace fragstep {

// The ways to begin: unsaved work, recent files and the samples as pictures, and a new shader.
class StartPage {
 public:
  // `runCommand` is given a command's id.
  StartPage(Workbench& bench, Workspace& workspace, std::function<void(std::string_view)> runCommand);

  void show();  // Until something is opened.
  void hide();
  bool isShown();
  void draw();  // Fills the current window.

  void askForNewShader() { newShader_.open(); }
  void askWhatToCapture() { capture_.open(); }
  void drawDialogs();  // Call in every frame, whether or not the page is shown.

 private:
  // Something that a click or Enter chooses.
  struct Choice {
    ImRect rect;
    std::function<void()> open;
    std::function<void()> remove;  // For Delete; may be empty.
  };

  void addChoice(ImVec2 size, Choice choice);
  void drawAction(Icon icon, std::string_view text, std::function<void()> open, std::function<void()> remove = {});
  void drawCard(const std::string& location, std::string_view title, std::string_view detail,
                std::function<void()> remove);
  void drawSection(std::string_view title);
  void drawLeftovers();
  void drawContents();
  void takeKeys();
  void moveTowards(ImVec2 direction);

  Workbench& bench_;
  Workspace& workspace_;
  std::function<void(std::string_view)> runCommand_;
  std::optional<std::uint64_t> shownAt_;  // The workspace's count of openings.
  std::vector<Choice> choices_;
  std::optional<std::size_t> chosen_;
  bool scrollsToChosen_ = false;
  float cardWidth_ = 0;
  Previews previews_;
  NewShaderDialog newShader_;
  CaptureDialog capture_{bench_, workspace_};
  ChoicePrompt discardPrompt_;
  std::size_t discarded_ = 0;
};

}  // namespace fragstep
