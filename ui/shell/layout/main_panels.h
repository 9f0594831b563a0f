#pragma once

#include <functional>
#include <utility>

#include "ui/model/panel.h"
#include "ui/views/editor/source_panel.h"

// The picture and the source as panels, so that they move and maximise like the others.
namespace fragstep {

class PictureTab : public Panel {
 public:
  explicit PictureTab(std::function<void()> draw) : Panel("Picture", Topic::Picture), draw_(std::move(draw)) {}

  void draw(Workbench&) override { draw_(); }
  // Without the ring, the arrows move the pixel.
  bool takeKeyboard() override { return true; }

 private:
  std::function<void()> draw_;
};

class SourceTab : public Panel {
 public:
  SourceTab(SourcePanel& source, std::function<void()> draw)
      : Panel("Source", Topic::Source), source_(source), draw_(std::move(draw)) {}

  void draw(Workbench&) override { draw_(); }
  bool takeKeyboard() override {
    source_.focus();
    return source_.hasFocus();
  }
  void dropKeyboard() override { source_.blur(); }

 private:
  SourcePanel& source_;
  std::function<void()> draw_;
};

}  // namespace fragstep
