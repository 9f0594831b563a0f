#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/support/problem.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/calendar_time.h"
#include "interpreter/scene/debugger_state.h"
#include "interpreter/scene/draw_inputs.h"
#include "interpreter/scene/meshes/camera.h"
#include "interpreter/scene/pass_system.h"
#include "interpreter/scene/scene_code.h"

namespace fragstep {

struct RecordedFrame;

// The values that are fed to the code. Changing any of them invalidates the earlier frames of buffer passes.
struct SceneInputs {
  Size size{640, 360};
  double time = 0;                   // With buffer passes, the time of frame 0.
  std::array<float, 4> mouse{};      // In pixels from the shader's origin, then Shadertoy's iMouse.zw.
  std::optional<CalendarTime> date;  // At time 0. If absent, a shader's date is all zeros.
  std::set<int> keys;                // Held down since frame 0, as JavaScript key codes.
  UniformValues uniforms;
  std::set<std::string> rgbUniforms;  // Uniforms that were typed as colours with no alpha, and so are opaque in a vec4.
  int cubeSide = 1024;
  std::map<std::string, DrawInputs> draws;     // By pass name. A pass that is not listed has the defaults.
  std::map<std::string, SceneTarget> targets;  // A target that a draw names need not be listed.
  Camera camera;
  bool standIns = false;  // Unset lights, colours and textures get values that show an object.

  bool operator==(const SceneInputs&) const = default;
};

// Which run of which pass is shown and debugged. Changing the view invalidates nothing.
struct SceneView {
  std::string pass;  // Empty for the last pass, or the last that draws on `target`.
  int frame = 0;
  int face = 0;        // 0 to 5 for a cubemap pass.
  std::string target;  // Empty for the pass's first.

  bool operator==(const SceneView&) const = default;
};

// Everything that decides a picture, as plain data. Paths are as they would be typed in the current folder.
struct Scene {
  std::string title;
  std::string path;  // The scene file that was opened; empty for any other kind of file.
  SceneCode code;
  TextureInputs textures;            // Bound in every pass, except where the name reads a pass or the keyboard.
  std::optional<PassSystem> system;  // Set where a file describes the passes itself, as a RetroArch preset does.
  std::shared_ptr<const RecordedFrame> capture;  // Set for a captured frame: what the program gave each draw.
  SceneInputs inputs;
  SceneView view;
  DebuggerState debugger;
  std::vector<Problem> notes;  // What loading had to leave out or guess. Not saved.

  bool operator==(const Scene&) const = default;
};

const DrawInputs& drawInputsOf(const Scene& scene, std::size_t pass);
DrawInputs& editDrawInputs(Scene& scene, std::size_t pass);  // Lists the pass in SceneInputs::draws if need be.

// What each name reads in a pass: the scene's own textures laid over the pass's, and those over the system's.
TextureInputs texturesOf(const Scene& scene, std::size_t pass);
std::optional<TextureInput> textureOf(const Scene& scene, std::size_t pass, const std::string& name);
const TextureInput* suppliedTextureOf(const Scene& scene, std::size_t pass, const std::string& name);  // Or null.
// `input`; or if it names a picture of the system, the texture that the scene binds in that picture's place.
TextureInput withBoundPicture(const Scene& scene, TextureInput input);

// The scene's code, with each pass's textures as texturesOf gives them but without their sampler options. Textures
// reach the compiler because they decide the type of a Shadertoy channel and the code of an SkSL child, so a
// draw with a vertex stage keeps only its channels.
SceneCode codeToCompile(const Scene& scene);

}  // namespace fragstep
