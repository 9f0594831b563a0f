#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ui/model/workbench.h"
#include "ui/toolkit/widgets/viewport.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

// The question that a panel answers. Panels of one topic start in one area, side by side, and are listed together.
enum class Topic : std::uint8_t {
  Picture,
  Source,
  Inputs,   // What goes in?
  Values,   // What are the values now?
  Watches,  // The same question, for the user's own expressions.
  Place,    // Where is the debugger?
  Code,     // Where is it in the code?
  Run,      // What ran?
  Cause,    // Why this value?
  Faults,   // What is wrong?
  Cost,     // What is slow?
};

// One tab. To add a tab, derive from this and list it in makeAllPanels.
class Panel {
 public:
  Panel(std::string name, Topic topic) : name_(std::move(name)), topic_(topic) {}
  virtual ~Panel() = default;

  const std::string& name() const { return name_; }  // Stored in the user's settings, so never rename it.
  Topic topic() const { return topic_; }

  // Whether the panel has something to say. If not, it has a tab only once the user asks for it by name.
  virtual bool relevant(const Workbench&) const { return true; }
  virtual TabLabel tab(const Workbench&) const { return {name_}; }
  virtual void draw(Workbench& bench) = 0;
  // Called on every frame, above the picture and clipped to it; `showing` says whether the tab is on top.
  virtual void drawOverPicture(Workbench&, const Viewport&, bool /*showing*/) {}

  // Called when keys lead here. True if the panel has its own use for the keyboard, so that no focus ring is wanted.
  virtual bool takeKeyboard() { return false; }
  virtual void dropKeyboard() {}  // Called on every panel when keys lead to any of them.

 private:
  std::string name_;
  Topic topic_;
};

using Panels = std::vector<std::unique_ptr<Panel>>;

}  // namespace fragstep
