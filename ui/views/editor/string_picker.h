#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "ui/views/editor/source_panel.h"

namespace fragstep {

// The strip above a program's text, which says which of its strings are the shaders, and offers the others.
class StringPicker {
 public:
  // Gives a line to scroll to, when a file has just been opened or the user has chosen a shader.
  std::optional<SourceLine> draw(Debugger& debugger);
  void forget() { shown_.reset(); }

 private:
  void refresh(const Debugger& debugger, const SceneSource& source);
  const ShaderString* pick(const char* id, const std::string& current, bool forVertex, bool& wantsNone) const;

  std::weak_ptr<const CompiledScene> compiled_;
  std::string text_;
  std::vector<ShaderString> strings_;
  std::optional<StringChoice> shown_;
};

}  // namespace fragstep
