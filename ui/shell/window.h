#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/support/limits.h"
#include "interpreter/engine/machine/run.h"
#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

struct Scene;
struct Trace;

// With neither a scene nor a trace, the window shows its start page.
struct WindowStart {
  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const Trace> trace;
  std::optional<Pixel> pixel;           // Opens paused on this pixel's first statement.
  std::string file;                     // The path as typed, for the recent files and to find unsaved edits again.
  std::optional<std::string> newText;   // The template, if `file` is not there yet.
  std::shared_ptr<const Scene> loaded;  // The scene without the command line's options; may be null.
  std::set<std::string> named;          // The settings that the options name, as in "size" or "uniform gain".
  bool pixelIsGiven = false;
  int threads = 0;
  std::uint64_t maxSteps = limits::kDefaultSteps;
  MachineCode machineCode = MachineCode::WhenHot;
};

// Returns when the user closes the window. Throws InputError if there is no display or no OpenGL 3.3.
void runWindow(const WindowStart& start);

}  // namespace fragstep
