#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/support/problem.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/debugger_state.h"
#include "interpreter/scene/scene_code.h"

namespace fragstep {

// The values that are fed to the code. Changing any of them invalidates the earlier frames of buffer passes.
struct SceneInputs {
  Size size{640, 360};
  double time = 0;               // With buffer passes, the time of frame 0.
  std::array<float, 4> mouse{};  // In pixels from the shader's origin, then Shadertoy's iMouse.zw.
  std::set<int> keys;            // Held down since frame 0, as JavaScript key codes.
  // Flat values by "a", "a[1]", "s.f" or a block's member; matrices by column, bools 0 or 1.
  std::map<std::string, std::vector<double>> uniforms;
  std::set<std::string> rgbUniforms;  // Uniforms that were typed as colours with no alpha, and so are opaque in a vec4.
  int cubeSide = 1024;

  bool operator==(const SceneInputs&) const = default;
};

// Which run of which pass is shown and debugged. Changing the view invalidates nothing.
struct SceneView {
  std::string pass;  // Empty for the Image.
  int frame = 0;
  int face = 0;  // 0 to 5 for a cubemap pass.

  bool operator==(const SceneView&) const = default;
};

// Everything that decides a picture, as plain data. Paths are as they would be typed in the current folder.
struct Scene {
  std::string title;
  std::string path;  // The scene file that was opened; empty for any other kind of file.
  SceneCode code;
  TextureInputs textures;  // Bound in every pass, except where the name reads a pass or the keyboard.
  SceneInputs inputs;
  SceneView view;
  DebuggerState debugger;
  std::vector<Problem> notes;  // What loading had to leave out or guess. Not saved.

  bool operator==(const Scene&) const = default;
};

// What each name reads in a pass, once the scene's own textures are laid over the pass's.
TextureInputs texturesOf(const Scene& scene, std::size_t pass);

// The scene's code, with each pass's textures as texturesOf gives them but without their sampler options. Textures
// reach the compiler because they decide the type of a Shadertoy channel and the code of an SkSL child.
SceneCode codeToCompile(const Scene& scene);

}  // namespace fragstep
