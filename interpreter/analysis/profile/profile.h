#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// On a mesh, what is counted as a pixel below is a fragment, hidden or not, or in the vertex shader a vertex.

struct BranchProfile {
  int column = 0;
  std::string condition;
  std::uint64_t tests = 0;  // Over all pixels, like `taken`.
  std::uint64_t taken = 0;
  std::size_t pixels = 0;        // Pixels that test the condition.
  std::size_t pixelsTaking = 0;  // Pixels that find the condition true at least once.
};

struct LineProfile {
  TextPlace place;
  std::string text;
  std::uint64_t hits = 0;  // Steps on the line, over all pixels.
  std::uint64_t cost = 0;  // Excludes the cost of the functions that the line calls.
  std::size_t pixels = 0;
  std::optional<Invocation> first;
  std::vector<BranchProfile> branches;
  ir::Stage stage = ir::Stage::Fragment;
};

struct FunctionProfile {
  std::string name;
  std::string declaration;
  TextPlace place;
  std::uint64_t calls = 0;      // Over all pixels.
  std::uint64_t ownCost = 0;    // Without its callees.
  std::uint64_t totalCost = 0;  // With what its callees cost when it is among their callers.
  bool estimated = false;       // A callee was too big to inline, so its cost is shared out by the number of calls.
  ir::Stage stage = ir::Stage::Fragment;
};

struct Profile {
  std::vector<LineProfile> lines;          // In the order of the source, including lines that never ran.
  std::vector<FunctionProfile> functions;  // The costliest with its callees first.
  Size size;
  std::vector<std::uint64_t> pixelCosts;  // Of all fragments of each pixel.
  std::uint64_t cost = 0;                 // Of both stages.
  std::uint64_t vertexCost = 0;
  std::size_t fragments = 0;
  std::size_t vertices = 0;
  std::uint64_t leastCost = 0;  // The cost of the cheapest pixel.
  std::uint64_t mostCost = 0;
  Pixel costliest;

  std::size_t invocationsOf(ir::Stage stage) const { return stage == ir::Stage::Vertex ? vertices : fragments; }
};

// Both stages of a draw with geometry. `subject` is its fragment stage.
Profile profileFrame(const AnalysedRun& subject, const AnalysisOptions& options);

Frame heatMapOf(const Profile& profile);  // From the least cost to the most.
Frame rawCostsOf(const Profile& profile);

}  // namespace fragstep
