#pragma once

#include <functional>
#include <string>
#include <vector>

#include "interpreter/debugger/debugger.h"
#include "ui/model/panel_requests.h"
#include "ui/model/playback.h"
#include "ui/model/settings.h"
#include "ui/model/status_line.h"
#include "ui/model/view_state.h"

namespace fragstep {

// What panels and commands share. A panel reads it while drawing and asks for changes, which happen once the frame is
// drawn, so that nothing it is looking at moves under it.
class Workbench {
 public:
  Workbench(Debugger& sharedDebugger, Settings& sharedSettings)
      : debugger(sharedDebugger), settings(sharedSettings), playback(sharedDebugger) {}

  Debugger& debugger;
  Settings& settings;
  Playback playback;
  PanelRequests requests;
  StatusLine status;
  ViewState view;

  // An InputError from the action becomes a notice.
  void later(std::function<void()> action) { actions_.push_back(std::move(action)); }
  void move(std::function<void(DebugSession&)> action);
  // For a move that may have to search: it runs in the background, on a copy of the session. `noneFound` is the notice
  // for a search that goes nowhere.
  void travel(SessionTasks::Move search, std::string noneFound = {});
  void changeScene(std::function<void(Scene&)> change);
  // Binds a dropped picture to a sampler of the pass that is shown. False if the file is no picture or no shader runs.
  bool takePicture(const std::string& path);
  void selectPixel(Pixel pixel);
  void copy(const std::string& text);
  void runActions();

  Size pictureSize() const;  // Zero if the size is not known.
  ir::Origin origin() const;

 private:
  std::vector<std::function<void()>> actions_;
};

}  // namespace fragstep
