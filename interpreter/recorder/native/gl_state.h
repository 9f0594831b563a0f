#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/recorder/native/step_log.h"

// An OpenGL context, as far as a replay needs it. Objects are listed by their names, and come to be when first used.
namespace fragstep::native {

using GlName = std::uint32_t;
using GlCode = std::uint32_t;

inline constexpr GlCode kTexture2d = 0x0DE1;
inline constexpr GlCode kTexture3d = 0x806F;
inline constexpr GlCode kTextureCube = 0x8513;
inline constexpr GlCode kFirstFace = 0x8515;
inline constexpr GlCode kRenderbuffer = 0x8D41;
inline constexpr GlCode kElementArrayBuffer = 0x8893;
inline constexpr GlCode kColourAttachment0 = 0x8CE0;
inline constexpr GlCode kDepthAttachment = 0x8D00;
inline constexpr GlCode kStencilAttachment = 0x8D20;

struct GlBuffer {
  Bytes bytes = std::make_shared<std::string>();
  std::uint64_t changedInFrame = 0;
  std::uint64_t mappedAt = 0;  // The address that its first byte would have; 0 unless it is mapped.
};

struct GlImage {
  Bytes bytes{};  // Null unless the program's own texels are what it holds.
  GlCode format = 0;
  GlCode type = 0;
  std::shared_ptr<const Step> writer{};
};

struct GlStorage {
  std::shared_ptr<TextureFacts> facts;
  std::set<int> levels{};
  std::map<std::pair<int, int>, GlImage> images{};  // By level and layer.
  std::string flaw{};                               // Names texels that could not be recorded.

  std::array<int, 3> sizeOf(int level) const;
  int levelsOfFullChain() const;
};

using GlParameters = std::map<GlCode, std::vector<double>>;  // Only those that were set.

// Also a renderbuffer.
struct GlTexture {
  std::shared_ptr<GlStorage> storage;
  GlParameters parameters;
};

struct ImageRef {
  std::shared_ptr<GlStorage> storage;
  int level = 0;
  int layer = 0;

  GlImage& image() const { return storage->images[{level, layer}]; }
};

struct GlProgram {
  std::set<GlName> shaders;
  std::map<std::string, int> boundAttributes;
  std::shared_ptr<ShaderPair> linked;
  bool hasOtherStages = false;
  std::map<int, std::string> uniformNames;  // By location.
  std::shared_ptr<UniformsByName> uniforms = std::make_shared<UniformsByName>();
  std::map<GlName, std::string> blockNames;  // By index.
  std::map<std::string, int> blockBindings;
  std::set<int> units{0};  // That any integer uniform has named.
};

// What contexts may share.
struct GlObjects {
  std::map<GlName, std::shared_ptr<GlBuffer>> buffers;
  std::map<GlName, std::shared_ptr<GlTexture>> textures;
  std::map<GlName, std::shared_ptr<GlTexture>> renderbuffers;
  std::map<GlName, GlParameters> samplers;
  std::map<GlName, std::pair<GlCode, std::string>> shaders;  // Each one's stage and text.
  std::map<GlName, GlProgram> programs;
};

// Null for the name 0.
template <class Object>
std::shared_ptr<Object> objectNamed(std::map<GlName, std::shared_ptr<Object>>& objects, GlName name) {
  if (name == 0) return nullptr;
  std::shared_ptr<Object>& object = objects[name];
  return object ? object : object = std::make_shared<Object>();
}

struct GlVertexArray {
  struct Attribute {
    bool enabled = false;
    int size = 4;
    GlCode type = 0x1406;
    bool normalized = false;
    bool integer = false;
    std::uint32_t offset = 0;
    std::optional<GlName> binding{};  // By default, the one that has the attribute's own number.
  };
  struct Binding {
    std::shared_ptr<GlBuffer> buffer;
    std::uint64_t offset = 0;
    std::uint32_t stride = 0;
    std::uint32_t divisor = 0;
  };

  std::map<GlName, Attribute> attributes;
  std::map<GlName, Binding> bindings;
  std::shared_ptr<GlBuffer> indices;
};

struct GlFramebuffer {
  struct Attachment {
    std::shared_ptr<GlTexture> texture;
    int level = 0;
    int layer = 0;
  };

  std::map<GlCode, Attachment> attachments;
  std::vector<GlCode> drawBuffers{kColourAttachment0};
  GlCode readBuffer = kColourAttachment0;
};

inline constexpr GlCode kMultisample = 0x809D;

struct GlContext {
  std::shared_ptr<GlObjects> objects = std::make_shared<GlObjects>();
  bool isEs = false;

  std::set<GlCode> enabled{kMultisample};
  Json state =
      Json::parse(R"({"cull": 1029, "depth_test": 513, "polygon_offset": [0, 0], "blend": [32774, 1, 0, 32774, 1, 0],
    "stencil": [[519, 0, 255, 255, 7680, 7680, 7680], [519, 0, 255, 255, 7680, 7680, 7680]],
    "depth_write": true, "color_mask": [true, true, true, true]})");  // A capture's, with all its tests on.
  std::vector<double> clearColour{0, 0, 0, 0};
  double clearDepth = 1;
  int clearStencil = 0;
  std::uint32_t restartIndex = 0;
  std::map<GlCode, int> pixelStore;
  bool fillsPolygons = true;

  std::map<GlCode, std::shared_ptr<GlBuffer>> buffers;                        // By target.
  std::map<int, std::pair<std::shared_ptr<GlBuffer>, std::uint64_t>> blocks;  // By binding, with an offset.
  std::map<GlName, GlVertexArray> vertexArrays;
  GlName vertexArray = 0;
  std::map<GlName, Json> constantAttributes;
  GlName program = 0;
  int activeUnit = 0;
  std::map<std::pair<int, GlCode>, std::shared_ptr<GlTexture>> textures;  // By unit and target.
  std::map<int, GlName> samplers;                                         // By unit.
  std::map<GlName, GlFramebuffer> framebuffers;
  GlName drawFramebuffer = 0;
  GlName readFramebuffer = 0;
  std::shared_ptr<GlTexture> renderbuffer;

  GlVertexArray& arrays() { return vertexArrays[vertexArray]; }
  std::shared_ptr<GlBuffer>& bufferAt(GlCode target) {
    return target == kElementArrayBuffer ? arrays().indices : buffers[target];
  }
};

}  // namespace fragstep::native
