#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ui/model/workbench.h"
#include "ui/toolkit/widgets/viewport.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

// The tabbed panes around the picture and the source.
enum class Pane : std::uint8_t { Inputs, Bottom, Variables, Watches, Stack };

// One tab. To add a tab, write a file in ui/views/panels and list it in makePanels.
class Panel {
 public:
  Panel(std::string name, Pane pane) : name_(std::move(name)), pane_(pane) {}
  virtual ~Panel() = default;

  const std::string& name() const { return name_; }  // Stored in the user's settings, so never rename it.
  Pane pane() const { return pane_; }

  virtual bool relevant(const Workbench&) const { return true; }  // An irrelevant panel has no tab.
  virtual TabLabel tab(const Workbench&) const { return {name_}; }
  virtual void draw(Workbench& bench) = 0;
  // Called on every frame, above the picture and clipped to it; `showing` says whether the tab is on top.
  virtual void drawOverPicture(Workbench&, const Viewport&, bool /*showing*/) {}

 private:
  std::string name_;
  Pane pane_;
};

using Panels = std::vector<std::unique_ptr<Panel>>;

}  // namespace fragstep
