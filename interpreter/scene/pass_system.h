#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/shader_parameter.h"
#include "core/support/problem.h"
#include "interpreter/scene/scene_code.h"

// What a file that describes its own passes, such as a RetroArch preset, gives them. Sizes and conditions stay as
// formulas (systems/formula.h), because they depend on the pictures, size and uniforms that the user sets later.
namespace fragstep {

// What a pass gets under each name that it declares. A name that it does not declare raises no warning.
struct Supplies {
  TextureInputs textures;
  std::map<std::string, std::string> uniforms;    // A formula, by the name of a uniform or of a block's member.
  std::map<std::string, std::string> attributes;  // As in DrawInputs, by name or else by location, such as "0".

  bool operator==(const Supplies&) const = default;
};

struct SystemDraw {
  Supplies supplies;  // Laid over those of all passes.
  std::string size;   // A formula for the width and height of the pass's targets; empty for the scene's size.
  std::string when;   // A formula. Where it gives zero, the pass is skipped.
  // The pass or picture that is read in place of a skipped pass. Empty if there is none.
  std::string otherwise;
  bool hasVertexStage = false;  // Set by readPassSystem, which tells the system's vertex stage from the user's.

  bool operator==(const SystemDraw&) const = default;
};

// A picture that has no file: the one that the passes filter, or texels that are written in the shader's text.
struct SystemPicture {
  std::vector<std::string> aliases;  // A texture that the scene binds to one of these names replaces the picture.
  std::string standInSize;           // A formula, for a picture with no texels.
  std::shared_ptr<const Texture> texels;

  bool operator==(const SystemPicture&) const = default;
};

struct PassSystem {
  SceneSource source;              // The file that describes the passes.
  std::string text;                // Of `source`.
  std::vector<std::string> files;  // Every path that was read for the description.
  std::string host;                // What the reader chose for CompileOptions::host.
  std::optional<Problem> failure;  // Why the latest edit cannot be read. The rest is as it was before that edit.

  Supplies supplies;
  std::map<std::string, SystemDraw> draws;        // By pass name.
  std::map<std::string, SystemPicture> pictures;  // By TextureInput::name.
  std::vector<ShaderParameter> parameters;        // Shared by all passes, whichever of them declares one.
  std::set<std::string> macroParameters;          // Those whose values reach the compiler; see macroOfParameter.
  std::string
      result;  // The pass that makes the picture, or what stands in for it if it is skipped. Empty for the last.
  bool countsFrames = false;  // The passes are animated by frame number, and not by time.

  const SystemDraw& drawOf(const std::string& pass) const;  // The defaults for a pass that is not listed.
  const ShaderParameter* parameterNamed(std::string_view name) const;
  // The formula for a uniform of a pass, or null.
  const std::string* formulaOf(const std::string& pass, const std::string& uniform) const;

  bool operator==(const PassSystem&) const = default;
};

// The key in CompileOptions::defines under which a compile gets the value that the user gave a macro parameter.
std::string macroOfParameter(const std::string& name);

}  // namespace fragstep
