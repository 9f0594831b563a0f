#pragma once

#include <string>

#include "ui/documents/scene_settings.h"

namespace fragstep {

// How the scene in the debugger stands to the file that was opened. Changes to the uniforms, textures, size or
// precision of a scene file are unsaved edits. Every other change, and every change to a file that cannot hold
// settings, is only remembered.
class SceneDocument {
 public:
  SceneDocument() = default;
  // `file` is the scene as loaded, and `options` what the command line sets.
  SceneDocument(Scene file, SceneSettings options);

  bool isSceneFile() const { return !file_.path.empty(); }
  const Scene& file() const { return file_; }

  void follow(const Scene& current);  // Call whenever the debugger's scene may have changed.
  const SceneSettings& edits() const { return edits_; }
  const SceneSettings& remembered() const { return remembered_; }

  // Brings back the changes of an earlier run, except where the command line sets a value. Gives those that it applied.
  SceneSettings restore(const SceneSettings& changes, Scene& scene);
  void revert(const SceneSettings& changes, Scene& scene);  // Back to the values of the file and the command line.

  // The scene to show now that the file holds `fresh`: what changed in the file is taken, unless the user has edited
  // it.
  Scene reloaded(Scene fresh, const Scene& current);

  // Writes the edits and `state` into the scene file, whose other keys stay as they are. False if the file held all of
  // that already. Throws InputError.
  bool save(const DebuggerState& state);

 private:
  SceneSettings baseline() const { return overlaid(fileSettings_, options_); }

  Scene file_;
  SceneSettings fileSettings_;
  SceneSettings options_;
  SceneSettings overridden_;  // Unsaved edits of an earlier run that the command line hides. They are still unsaved.
  SceneSettings edits_;
  SceneSettings remembered_;
};

}  // namespace fragstep
