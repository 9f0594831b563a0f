#pragma once

#include <cstdint>
#include <span>

#include "ui/toolkit/platform/gui.h"

// Each icon, with its code point in the Codicons font.
// clang-format off
#define FRAGSTEP_ICONS(X) \
  X(Run, 0xEACF) X(RunBack, 0xEB8E) X(StepOver, 0xEAD6) X(StepBackOver, 0xEB8F) X(StepInto, 0xEAD4) \
  X(StepBackInto, 0xEA9B) X(StepOut, 0xEAD5) X(Restart, 0xEAD2) X(Play, 0xEAD3) X(Pause, 0xEAD1) X(Rewind, 0xEAE2) \
  X(Previous, 0xEAB5) X(Next, 0xEAB6) X(Expanded, 0xEAB4) X(Collapsed, 0xEAB6) X(Up, 0xEAA1) X(Down, 0xEA9A) \
  X(Left, 0xEA9B) X(Right, 0xEA9C) X(Close, 0xEA76) X(Add, 0xEA60) X(Remove, 0xEB3B) X(Delete, 0xEA81) \
  X(Clear, 0xEABF) X(Edit, 0xEA73) X(Copy, 0xEBCC) X(Check, 0xEAB2) X(Refresh, 0xEB37) X(More, 0xEA7C) \
  X(Fit, 0xEB4C) X(Maximise, 0xEAB9) X(Restore, 0xEABB) X(ZoomIn, 0xEB81) X(ZoomOut, 0xEB82) X(Sliders, 0xEB52) \
  X(Warning, 0xEA6C) X(Error, 0xEA87) X(Info, 0xEA74) X(Pass, 0xEBA4) X(Question, 0xEB32) X(Hint, 0xEA61) \
  X(Search, 0xEA6D) X(Filter, 0xEAF1) X(MatchCase, 0xEAB1) X(WholeWord, 0xEB7E) X(Replace, 0xEB3D) \
  X(File, 0xEA7B) X(NewFile, 0xEA7F) X(CodeFile, 0xEAE9) X(Picture, 0xEAEA) X(Folder, 0xEA83) X(Open, 0xEAF7) \
  X(Save, 0xEB4B) X(Paste, 0xEAC0) X(Eye, 0xEA70) X(Pin, 0xEB2B) X(Target, 0xEBF8) X(Probe, 0xEBD1) \
  X(History, 0xEA82) X(Flame, 0xEAF2) X(Graph, 0xEBE2) X(Layers, 0xEBD2) X(Camera, 0xEADA) X(Cube, 0xEB29) \
  X(Link, 0xEB15) X(Tree, 0xEB86) X(Stack, 0xEB84) X(Inputs, 0xEB2D) X(Pulse, 0xEB31) X(Layout, 0xEBEB) \
  X(Function, 0xEA8C) X(Variable, 0xEA88) X(Struct, 0xEA91) X(Field, 0xEB5F) X(Constant, 0xEB5D) \
  X(Keyword, 0xEB62) X(Parameter, 0xEA92) X(Macro, 0xEA90)
// clang-format on

namespace fragstep {

enum class Icon : std::uint8_t {
#define FRAGSTEP_ICON_NAME(name, codePoint) name,
  FRAGSTEP_ICONS(FRAGSTEP_ICON_NAME)
#undef FRAGSTEP_ICON_NAME
  // The marks of breakpoints and of the current line are plain shapes, which can have any size.
  Dot,
  Ring,
  Diamond,
  Arrow,
};

std::span<const ImWchar> iconCodePoints();

// An icon of the font has the nearer of two sizes, scaled(16) and scaled(12), at which it is sharp.
void drawIcon(ImDrawList* list, Icon icon, ImVec2 centre, float size, ImU32 colour);

}  // namespace fragstep
