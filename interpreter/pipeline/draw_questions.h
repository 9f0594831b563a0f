#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "interpreter/pipeline/draw.h"

// What a debugger asks about a draw. Each answer replays only the part of the draw that it needs, through the code that
// renders, and so has the picture's bits. All may throw what renderDraw throws.
namespace fragstep {

// ---- Vertices

struct VertexValues {
  VertexId id;
  std::vector<ir::Word> inputs;                // The input table.
  std::vector<std::vector<ir::Word>> outputs;  // As in Program::outputs; empty for one that was not asked for.
};

// The vertices that the geometry names, in rising order.
std::vector<std::uint32_t> verticesOf(const Geometry& geometry);
std::uint32_t primitivesOf(const Geometry& geometry);  // In one instance.
// The one to three vertices of a primitive, in the order that decides its facing. See Geometry::firstProvokes.
// Empty if there is no such primitive.
std::vector<std::uint32_t> verticesOf(const Geometry& geometry, std::uint32_t primitive);

// The quad of vertices 4n to 4n+3 that holds `vertex`, in lane `vertex % 4`. A lane whose vertex the geometry does not
// name is a helper, and repeats the inputs of `vertex`.
QuadInputs inputsOfVertex(const Draw& draw, VertexId vertex);
std::vector<VertexValues> valuesOfVertices(const Draw& draw, std::span<const VertexId> vertices,
                                           const RunOptions& options);

// ---- Primitives

enum class PrimitiveFate : std::uint8_t {
  Drawn,         // Covers a sample of some pixel.
  NotFinite,     // A position holds NaN or an infinity.
  BehindCamera,  // No corner has w above 0.
  Clipped,       // Wholly outside the view volume or the target, or removed by clip or cull distances.
  Culled,
  NoArea,
  BetweenPixels,  // Has an area, but covers no sample.
};
inline constexpr std::size_t kPrimitiveFates = static_cast<std::size_t>(PrimitiveFate::BetweenPixels) + 1;
std::string_view nameOf(PrimitiveFate fate);  // "drawn", "nan", "behind-camera", "clipped", "culled", "no-area"...

struct Corner {
  std::uint32_t vertex = 0;
  std::array<float, 4> clip{};
  // x and y in the target's pixels, and the depth; absent unless w is above 0 and all is finite.
  std::optional<std::array<float, 3>> window;
};

struct PrimitiveDetails {
  PrimitiveId id;
  std::vector<Corner> corners;  // As in verticesOf.
  PrimitiveFate fate = PrimitiveFate::Drawn;
  bool frontFacing = true;
  bool cut = false;  // Clipping has removed a part.
};

std::optional<PrimitiveDetails> describePrimitive(const Draw& draw, PrimitiveId primitive, const RunOptions& options);

struct PrimitiveCensus {
  struct Kind {
    std::uint64_t count = 0;
    std::optional<PrimitiveDetails> example;  // The first.
  };
  std::array<Kind, kPrimitiveFates> kinds;

  const Kind& operator[](PrimitiveFate fate) const { return kinds[static_cast<std::size_t>(fate)]; }
};

// What became of the draw's primitives, which tells why a picture is empty. Given a pixel, it counts only those that
// can tell why that pixel is: those that cover it or would but for culling or clipping (behind the camera, mirrored),
// those too thin to cover a centre that pass through it, and all that are not finite.
PrimitiveCensus takeCensus(const Draw& draw, std::optional<Pixel> pixel, const RunOptions& options);

struct Wireframe {
  struct Edge {
    std::array<float, 2> from{};  // In the target's pixels, clipped to the view volume. A point has two equal ends.
    std::array<float, 2> to{};
    bool frontFacing = true;
  };
  std::vector<Edge> edges;  // Of culled primitives too.
  bool complete = true;     // False if there were more than `mostEdges`.
};

Wireframe wireframeOf(const Draw& draw, std::size_t mostEdges, const RunOptions& options);
// The edges of one primitive.
Wireframe outlineOf(const Draw& draw, PrimitiveId primitive, const RunOptions& options);

// ---- Fragments

struct FragmentInfo {
  PrimitiveDetails primitive;
  // By corner, with a sum of 1: for `smooth` and for `noperspective` varyings.
  std::array<float, 3> weights{};
  std::array<float, 3> linearWeights{};
  // The triangle covers a sample of the pixel, but not its centre, where the varyings are taken.
  bool isExtrapolated = false;
  float depth = 0;    // gl_FragCoord.z.
  QuadInputs inputs;  // The pixel has lane laneOf(pixel).
};

// Absent unless the primitive covers the pixel. A fragment that is culled or scissored is described as if it were not.
std::optional<FragmentInfo> describeFragment(const Draw& draw, Pixel pixel, PrimitiveId primitive,
                                             const RunOptions& options);

enum class Fate : std::uint8_t { Written, Depth, Stencil, Scissor, Discarded, Culled, Alpha };
std::string_view nameOf(Fate fate);  // "written", "depth", "stencil", "scissor", "discarded", "culled" or "alpha".

struct FragmentRecord {
  PrimitiveId primitive;
  Fate fate = Fate::Written;  // Of the sample that got furthest.
  SampleMask written = 0;
  bool frontFacing = true;
  // By location: the shader's outputs, before blending and rounding. Empty if culled, scissored or discarded.
  std::vector<std::optional<Colour>> colours;
  // As tested at its first sample: gl_FragDepth if the shader sets it, in the depth target's format.
  float depth = 0;
  PixelState before;
  PixelState after;
};

// Every fragment that the draw gives the pixel, in order. `before` is the pixel as the draw finds it.
std::vector<FragmentRecord> pixelHistory(const Draw& draw, Pixel pixel, const PixelState& before,
                                         const RunOptions& options);

}  // namespace fragstep
