#pragma once

#include <string>

#include "interpreter/scene/scene_code.h"

// A capture is never written again, so a scene file holds the edited shaders of its capture, under "sources".
namespace fragstep {

// Gives the text to every draw that has a shader of this name. False if none has.
// `container` is the scene file that holds the text, if one does yet.
inline bool replaceCapturedSource(SceneCode& code, const std::string& name, const SharedText& text,
                                  const std::string& container) {
  bool found = false;
  for (SceneSource* source : sourcesOf(code)) {
    if (source->name != name || isSupplied(*source)) continue;
    // A captured shader's name has no character that a JSON pointer escapes.
    *source = {.name = name, .text = text, .container = container, .pointer = "/sources/" + name};
    found = true;
  }
  return found;
}

inline bool replacesCapturedSource(const SceneSource& source) { return source.pointer.starts_with("/sources/"); }

}  // namespace fragstep
