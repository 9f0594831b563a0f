#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "interpreter/scene/play/frame_cache.h"
#include "interpreter/scene/play/pass_inputs.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {

// Where a draw gets a target's contents from.
struct TargetOrigin {
  TargetVersion version;
  bool lastFrame = false;

  bool operator==(const TargetOrigin&) const = default;
};

struct DrawNode {
  struct Output {
    std::size_t target = 0;
    std::optional<TargetOrigin> drawnOver;  // Nothing if the draw starts from a blank target.
    bool sampled = false;
    bool mipmaps = false;
    bool carried = false;  // The next frame draws over it.

    bool operator==(const Output&) const = default;
  };

  std::vector<Output> outputs;  // As in Attachments::all.
  // By handle; nothing for a picture, or a target that nothing samples. Then come the handles' `drawnParts`.
  std::vector<std::optional<TargetOrigin>> reads;
  // The draw covers a float target that is all its own, which therefore holds just the shader's output.
  bool alone = false;

  bool operator==(const DrawNode&) const = default;
};

// Which draws need the results of which others.
struct FrameGraph {
  FrameGraph() = default;
  FrameGraph(const Scene& scene, const CompiledScene& compiled, const TargetPlan& plan,
             const std::vector<PassInputs>& inputs);

  DrawNode::Output& outputOf(TargetVersion version);
  const DrawNode::Output& outputOf(TargetVersion version) const;

  // `same` has a flag for each draw. Clears those of the draws that depend on a changed one.
  void spreadChanges(std::vector<bool>& same) const;
  // The unchanged results of this frame that a changed draw starts from. Draws past the end of `same` are left out.
  std::set<TargetVersion> startsOfChanged(const std::vector<bool>& same) const;

  std::vector<DrawNode> draws;
  std::set<TargetVersion> carried;  // What the next frame needs.
  std::size_t cachedTexels = 1;     // In the results of one frame that are sampled or carried.
  std::size_t texels = 1;           // With the targets that are drawn on.
};

// What a sampler of `pass` reads: the target as the last draw before it left it, in this frame or else in the last.
std::optional<TargetOrigin> originOfRead(const TargetPlan& plan, std::size_t pass, std::size_t target,
                                         bool lastFrame = false);

}  // namespace fragstep
