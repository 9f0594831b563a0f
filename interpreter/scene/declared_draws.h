#pragma once

#include <optional>

#include "core/frontends/common/declared_draw.h"
#include "interpreter/scene/compiled_scene.h"

// A Godot shader says in its own text whether it has a mesh, and how that is culled. The scene holds what is drawn, so
// it takes these settings over, and the user may then change them.
namespace fragstep {

// For a scene that has just been made of a lone shader. Any other language leaves the scene as it is.
void adoptDeclaredDraw(Scene& scene);

// Carries the edits of a lone shader over to its scene.
class DeclaredDrawFollower {
 public:
  // Takes each new compile of `scene`. Changes only the settings whose declaration has changed, and says if any has.
  bool follow(const CompiledScene& compiled, Scene& scene);

 private:
  std::optional<DeclaredDraw> known_;  // Nothing before the first compile.
};

}  // namespace fragstep
