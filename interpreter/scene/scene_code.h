#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/given_uniforms.h"
#include "core/source/language.h"
#include "interpreter/engine/lowering/behaviours.h"
#include "interpreter/scene/shared_text.h"
#include "interpreter/scene/texture_input.h"

namespace fragstep {

struct SceneSource {
  std::string name;  // What messages, tabs, breakpoints and overlays call it: see SourceFile.
  std::string path;  // Empty for text with no file of its own.
  SharedText text;   // If absent, each compile reads `path` afresh.
  // For text that is a string in a JSON file: that file, and a JSON pointer such as "/Shader/renderpass/1/code".
  std::string container;
  std::string pointer;
  std::string part{};  // "KIND:ARGUMENT", where only a part of the text is the code: see compile/part_finders.cpp.

  bool operator==(const SceneSource&) const = default;
};

// An Image draws on the screen. The others draw on targets that later passes read.
enum class PassKind : std::uint8_t { Image, Buffer, Cubemap };

inline constexpr std::string_view kMadeVertexName = "made.vert";  // After the pass's name, if there are several.

struct VertexCode {
  std::optional<SceneSource> source;  // If absent, a vertex shader is made to suit the fragment shader.
  std::string entry;                  // Empty to let the front end choose.

  bool operator==(const VertexCode&) const = default;
};

// The code of one draw. What it draws, how and where is its DrawInputs.
struct Pass {
  std::string name = "Image";
  PassKind kind = PassKind::Image;
  SceneSource source;  // The fragment shader.
  TextureInputs textures;
  std::optional<VertexCode> vertex;            // If absent, the draw covers its target.
  std::string entry;                           // Replaces CompileOptions::entry, unless empty.
  std::map<std::string, std::string> defines;  // Laid over CompileOptions::defines.
  bool topLeftOrigin = false;                  // Counts rows from the top, whatever the host does. Not saved.

  bool operator==(const Pass&) const = default;
};

struct CompileOptions {
  std::optional<Language> language;  // Nothing to detect it.
  std::string host;                  // A name from the table of hosts; empty to detect it.
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  std::map<std::string, std::string> varyings;  // As expressions of `uv`.
  std::string entry;                            // Empty for the host's own.
  std::string output;                           // The variable that makes the picture; empty for the first.
  bool mediump16 = false;
  Behaviours behaviours;
  bool strictEs2 = false;
  bool hlsl2021 = false;
  // An outside compiler for HLSL, Slang or WGSL. No file stores this, so that no file can choose a program to run.
  std::string compiler;
  GivenUniforms givenUniforms;                 // Only compileScene fills this, from the scene's inputs.
  std::map<std::string, std::string> fills{};  // For a shader in a program's string: what only that program knows.

  bool operator==(const CompileOptions&) const = default;
};

// The part of a scene that is compiled. The compiler is given nothing else, so equal code needs no second compile.
struct SceneCode {
  std::vector<Pass> passes;           // The frame's draws, in order. The last makes the picture.
  std::optional<SceneSource> common;  // Comes before each pass's own source.
  CompileOptions options;

  bool operator==(const SceneCode&) const = default;
};

// Takes "Buffer A", "buffer-a", "A" and the like; an empty name is the Image.
std::optional<std::size_t> findPass(const SceneCode& code, std::string_view name);
// Likewise, but throws an InputError that lists the passes.
std::size_t passIndex(const SceneCode& code, std::string_view name);

const SceneSource& noFragmentShader();  // The source of a draw that writes only depths.
// Text that fragstep wrote for a pass that a player adds by itself. Its name is in angle brackets.
bool isSupplied(const SceneSource& source);
bool hasVertexStage(const SceneCode& code);  // In any pass.

// The shaders of every stage of every pass, then the common code; but none that fragstep supplies.
std::vector<const SceneSource*> sourcesOf(const SceneCode& code);
std::vector<SceneSource*> sourcesOf(SceneCode& code);

// Whether `name` is that of text which the scene holds itself, and so is no path.
bool isInlineSource(const SceneCode& code, std::string_view name);

}  // namespace fragstep
