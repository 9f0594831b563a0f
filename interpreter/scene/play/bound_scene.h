#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "interpreter/scene/play/frame_graph.h"
#include "interpreter/scene/play/mesh_store.h"
#include "interpreter/scene/play/pass_inputs.h"

namespace fragstep {

// A compiled scene with all its inputs worked out, before anything runs.
struct BoundScene {
  // Pictures and meshes of `previous` are reused.
  BoundScene(Scene ownScene, std::shared_ptr<const CompiledScene> ownCompiled, const BoundScene* previous);

  bool hasHistory() const;
  double timeAt(int frame) const;
  HostState hostState(PassRun run) const;
  const CompiledPass& runnable(std::size_t pass) const;  // Throws InputError if the pass cannot run.

  // For each draw, whether it gives what the same draw of `other` gives, in every frame.
  std::vector<bool> unchangedSince(const BoundScene& other) const;

  Scene scene;
  std::shared_ptr<const CompiledScene> compiled;
  TextureStore textures;
  MeshStore meshes;
  TargetPlan plan;
  std::vector<PassInputs> inputs;
  FrameGraph graph;
};

}  // namespace fragstep
