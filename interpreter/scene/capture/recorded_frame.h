#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/engine/texture/texture.h"
#include "interpreter/pipeline/geometry.h"
#include "interpreter/scene/pictures/texels/pixel_format.h"

// What a captured program gave its draws. The draws' code, state and targets are in the Scene, as for any other frame.
namespace fragstep {

struct TexelFormat {
  ColourFormat colour;
  std::optional<DepthFormat> depth;
};

struct RecordedTexture;

// What one level of one layer or face of a texture holds at some moment. A null image was never filled.
struct RecordedImage {
  enum class Origin : std::uint8_t { Upload, Draw, Mipmap };

  Origin origin = Origin::Upload;
  PixelFormat layout{};  // Of an upload, with its bytes.
  std::string_view bytes{};
  std::string target{};  // For Draw: the target as the pass `draw` left it.
  std::size_t draw = 0;
  std::shared_ptr<const RecordedTexture> chain{};  // For Mipmap: the texture that has this image at the same place.
};
using SharedImage = std::shared_ptr<const RecordedImage>;

// A texture as a draw finds it.
struct RecordedTexture {
  std::string name;
  ir::Dimension dimension = ir::Dimension::Two;
  TexelFormat format;
  Size size;
  int firstLevel = 0;  // The program's numbers for `levels[0][0]`.
  int firstLayer = 0;
  std::vector<std::vector<SharedImage>> levels;  // Then by layer or face.
  bool makesMipmaps = false;                     // The levels after the first are made from it.
  std::optional<std::array<int, 4>>
      swizzle{};  // Where each channel comes from: a channel, or 4 for zero and 5 for one.

  void forEachDrawnImage(const std::function<void(const RecordedImage&)>& visit) const;
};

struct RecordedBinding {
  int unit = 0;
  bool arrayed = false;
  std::shared_ptr<const RecordedTexture> texture;
  TextureBinding reading;  // Has no texture.
  std::string flaw;        // Why OpenGL calls the texture incomplete, and reads (0, 0, 0, 1); else empty.
};

// One call of glUniform. Its values may run on through the later elements of an array.
struct UniformCall {
  std::string name;
  std::vector<double> values;
};
using UniformCalls = std::vector<std::shared_ptr<const UniformCall>>;  // The oldest first.

struct RecordedDraw {
  // The last two are drawn by shaders that fragstep supplies.
  enum class Kind : std::uint8_t { Draw, Clear, Copy };

  Kind kind = Kind::Draw;
  std::string label;                                            // The program's own name for the shader, if it has one.
  Geometry geometry;                                            // Without attributes.
  std::map<int, Attribute> arrays;                              // By location; without slots.
  std::shared_ptr<const std::map<std::string, int>> locations;  // By the attribute's name; may be null.
  std::shared_ptr<const UniformCalls> uniforms;                 // May be null.
  std::map<std::string, std::string_view> blocks;               // By the block's name, such as "Lights" or "Lights[1]".
  std::vector<RecordedBinding> textures;
  int drawId = 0;                    // Its place in a multi-draw call.
  std::vector<std::string> leftOut;  // What happened in or just before this draw that the replay does not do.
};

struct RecordedFrame {
  std::string path;  // Of the capture; empty if it came from a pipe.
  std::string api;   // "webgl1", "webgl2", "opengl" or "opengl-es".
  std::string host;
  std::string screen;                  // The target that the program showed.
  std::set<std::string> multisampled;  // The names of those targets.
  std::optional<Frame> picture;        // What the program's own driver drew there. No replay reads it.

  std::map<std::string, RecordedDraw> draws;                             // By the pass's name.
  std::map<std::string, std::shared_ptr<const RecordedTexture>> starts;  // What targets hold before their first draws.
  std::shared_ptr<const std::string> bytes;                              // Holds all that the views above point to.
};

}  // namespace fragstep
