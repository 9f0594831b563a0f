#include "ui/model/workbench.h"

#include <utility>

#include "core/system/paths.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/texture_edits.h"
#include "ui/model/draw_actions.h"
#include "ui/model/remedies.h"
#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/platform/keys.h"

namespace fragstep {

void Workbench::move(std::function<void(DebugSession&)> action) {
  later([this, action = std::move(action)] {
    if (DebugSession* session = debugger.session()) action(*session);
  });
}

void Workbench::travel(SessionTasks::Move search, std::string noneFound) {
  later([this, search = std::move(search), noneFound = std::move(noneFound)] {
    debugger.sessionTasks().travel(search, [this, noneFound] {
      if (!noneFound.empty()) status.notify(noneFound);
    });
  });
}

void Workbench::changeScene(std::function<void(Scene&)> change) {
  later([this, change = std::move(change)] {
    if (!debugger.hasScene()) return;
    Scene scene = debugger.scene();
    change(scene);
    debugger.setScene(std::move(scene));
  });
}

bool Workbench::takePicture(const std::string& path) {
  const std::shared_ptr<const Player> player = debugger.program().player();
  if (!player || !debugger.hasScene() || !isPictureFile(path)) return false;
  const std::size_t pass = inspectedRun(debugger).pass;
  Scene scene = debugger.scene();
  const SamplerInfo* sampler = samplerAwaitingPicture(scene, pass, player->samplers(pass));
  if (sampler == nullptr) {
    status.notify("No sampler is waiting for a picture. The Textures panel replaces a sampler's picture.",
                  Severity::Warning);
    return true;
  }
  bindPicture(scene, pass, *sampler, path);
  debugger.setScene(std::move(scene));
  status.notify(sampler->name + " now reads " + fileNameOf(path));
  return true;
}

void Workbench::selectPixel(Pixel pixel) {
  later([this, pixel] {
    playback.pause();
    const DebugSession* session = debugger.session();
    if (debugger.hasScene() || session == nullptr || session->trace().pixelOf(laneOf(pixel)) != pixel)
      return debugger.selectPixel(pixel);
    // A trace by itself only changes lane, for which it may have to be indexed.
    travel([pixel](DebugSession& copy) { copy.cursor().selectLane(laneOf(pixel)); });
  });
}

void Workbench::runActions() {
  while (!actions_.empty()) {
    status.clear();
    redrawWithin(0);
    for (const std::function<void()>& action : std::exchange(actions_, {})) {
      try {
        action();
      } catch (const InputError& error) {
        status.notify(error.describe(windowRemedy), Severity::Error);
      }
    }
  }
}

void Workbench::copy(const std::string& text) {
  later([this, text] {
    ImGui::SetClipboardText(text.c_str());
    status.notify(text.find('\n') == std::string::npos ? "Copied " + text : "Copied to the clipboard");
  });
}

Size Workbench::pictureSize() const {
  if (debugger.program().player()) return debugger.program().player()->sizeOf(debugger.program().run().pass);
  if (debugger.hasScene()) return debugger.scene().inputs.size;
  return debugger.session() != nullptr ? debugger.session()->trace().size : Size{};
}

ir::Origin Workbench::origin() const {
  if (debugger.program().player())
    return debugger.program().player()->pass(debugger.program().run().pass).module->origin;
  return debugger.session() != nullptr ? debugger.session()->trace().origin : ir::Origin::BottomLeft;
}

}  // namespace fragstep
