#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/source_language.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/texture/texture.h"

// Everything that decides a picture, as plain data. Paths are as they would be typed in the current folder.
namespace fragstep {

struct SceneSource {
  std::string name;                 // What messages, tabs, breakpoints and overlays call it: see SourceFile.
  std::string path;                 // Empty for text with no file of its own.
  std::optional<std::string> text;  // If absent, each compile reads `path` afresh.
  // For text that is a string in a JSON file: that file, and a JSON pointer such as "/Shader/renderpass/1/code".
  std::string container;
  std::string pointer;

  bool operator==(const SceneSource&) const = default;
};

// What a sampler or an SkSL child reads.
struct TextureInput {
  enum class Kind : std::uint8_t {
    File,      // `paths`: a picture, a picture for each face or layer, or for a child an SkSL file.
    Pass,      // The output of the pass called `name`.
    Keyboard,  // Shadertoy's.
    Missing,   // Media that is not on disk, which `name` describes. It gets a stand-in.
  };

  Kind kind = Kind::File;
  std::vector<std::string> paths;
  std::string name;
  // What is unset comes from the input that this one replaces, or else from the host.
  std::optional<Filter> filter;
  std::optional<Wrap> wrap;
  std::optional<bool> srgb;
  std::optional<bool> vflip;               // Whether v = 0 is the picture's bottom row.
  std::optional<ir::Dimension> dimension;  // Decides the type of a Shadertoy channel.
  int layers = 0;                          // Of a 3D or array texture in one picture; 0 takes them to be square.

  bool operator==(const TextureInput&) const = default;
};
using TextureInputs = std::map<std::string, TextureInput>;

enum class PassKind : std::uint8_t { Image, Buffer, Cubemap };

struct Pass {
  std::string name = "Image";
  PassKind kind = PassKind::Image;
  SceneSource source;
  TextureInputs textures;

  bool operator==(const Pass&) const = default;
};

struct SavedBreakpoint {
  std::string file;  // A SourceFile's name.
  int line = 0;
  std::string condition;
  std::string hitCount;  // Such as "3" or ">=10".
  std::string logMessage;
  bool enabled = true;

  bool operator==(const SavedBreakpoint&) const = default;
};

struct DebuggerState {
  std::optional<Pixel> pixel;
  std::vector<SavedBreakpoint> breakpoints;
  std::vector<std::string> watches;

  bool operator==(const DebuggerState&) const = default;
};

struct Scene {
  std::string title;
  std::string path;  // The scene file that it came from; empty if it came from anything else.

  // Changing one of these needs a new compile.
  std::vector<Pass> passes;           // In running order; the last, and no other, is the Image.
  std::optional<SceneSource> common;  // Comes before each pass's own source.
  SourceLanguage language = SourceLanguage::Detect;
  std::string host;  // A name from the table of hosts; empty to detect it.
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  std::map<std::string, std::string> inputs;  // Varyings, as expressions of `uv`.
  std::string entry;                          // Empty for the host's own.
  std::string output;                         // The variable that makes the picture; empty for the first.
  bool mediump16 = false;
  bool strictEs2 = false;
  TextureInputs textures;  // For every pass, unless it reads another pass or the keyboard under that name.

  Size size{640, 360};
  double time = 0;  // With buffer passes, that of frame 0.
  int frame = 0;
  std::array<float, 4> mouse{};  // In pixels from the shader's origin, then Shadertoy's iMouse.zw.
  std::set<int> keys;            // Held down since frame 0, as JavaScript key codes.
  // Flat values by "a", "a[1]", "s.f" or a block's member; matrices by column, bools 0 or 1.
  std::map<std::string, std::vector<double>> uniforms;
  std::string pass;  // The one shown and debugged; empty for the Image.
  int face = 0;      // Of a cubemap pass.
  int cubeSide = 1024;

  DebuggerState debugger;
  std::vector<std::string> notes;  // What loading had to leave out or guess. Not saved.

  bool operator==(const Scene&) const = default;
};

// Takes "Buffer A", "buffer-a", "A" and the like; an empty name is the Image.
std::optional<std::size_t> findPass(const Scene& scene, std::string_view name);
// Likewise, but throws an InputError that lists the passes.
std::size_t passIndex(const Scene& scene, std::string_view name);

// Whether `name` is that of text which the scene holds itself, and so is no path.
bool isInlineSource(const Scene& scene, std::string_view name);

// `input`, with the options that it leaves unset taken from the one that it replaces.
TextureInput replaceInput(const TextureInput& replaced, TextureInput input);

// What each name reads in a pass, once the scene's own textures are laid over the pass's.
TextureInputs texturesOf(const Scene& scene, std::size_t pass);

}  // namespace fragstep
