#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "ui/documents/workspace.h"
#include "ui/model/panel.h"
#include "ui/shell/arrivals.h"
#include "ui/shell/command_queue.h"
#include "ui/shell/layout/dock.h"
#include "ui/shell/palette/command_palette.h"
#include "ui/shell/platform.h"
#include "ui/shell/running_job.h"
#include "ui/shell/shortcuts_dialog.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/window.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/picture/picture_view.h"
#include "ui/views/start/start_page.h"

namespace fragstep {

// Owns the window's parts and passes their requests between them.
class MainWindow {
 public:
  explicit MainWindow(const WindowStart& start);
  void run();
  // For a program that drives the window itself.
  void runFrame();
  CommandTarget& target() { return target_; }

 private:
  void open(const WindowStart& start);
  void drawFrame();

  void followDebugger();
  void noteOpening();
  void withholdOutdatedValues();
  void takeCommandKey();
  void addPanels();
  void drawPicture();
  void drawPanes(ImRect area);
  void takeLayoutKeys();
  void serveLayoutRequests();
  void serve(const SourceRequest& request);
  void serveRequests();
  void drawDialogs();
  void updateTitle();
  void keepSettings();

  std::string settingsPath_ = defaultSettingsPath();
  std::string settingsProblem_;
  Settings settings_;
  Settings savedSettings_;
  Platform platform_;  // Before all that holds textures or wakes the window.

  Debugger debugger_;
  Workspace workspace_;
  Workbench bench_;
  SourcePanel source_;
  Dock dock_;
  CommandTarget target_;
  CommandQueue commands_;
  Arrivals arrivals_{target_};
  RunningJob job_;
  StartPage startPage_{bench_, workspace_, [this](std::string_view id) { commands_.push(commandCalled(id)); }};

  TopBar topBar_;
  PictureView picture_;
  CommandPalette palette_;
  ShortcutsDialog shortcuts_;
  FileDialog fileDialog_;
  std::optional<FileQuestion> fileQuestion_;
  ChoicePrompt quitPrompt_;

  std::uint64_t openings_ = 0;
  std::shared_ptr<const CompiledScene> compiled_;
  std::optional<double> busySince_;
  bool sourceHadFocus_ = false;
  bool closed_ = false;
};

}  // namespace fragstep
