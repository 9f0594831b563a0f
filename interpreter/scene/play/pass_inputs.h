#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/scene/play/frame_cache.h"
#include "interpreter/scene/play/mesh_store.h"
#include "interpreter/scene/play/texture_store.h"
#include "interpreter/scene/play/uniform_table.h"
#include "interpreter/scene/target_plan.h"

namespace fragstep {

struct HandleSource {
  TextureBinding binding;                      // Has no texture if the sampler reads a target.
  std::optional<std::size_t> target;           // An index into TargetPlan::all.
  std::shared_ptr<const Texture> atFrameZero;  // Set if frame 0 has its own texture, as the keyboard does.
  int depth = 0;
  bool lastFrame = false;  // See TextureInput::lastFrame.
  // A captured texture of which draws made several images, or only some; and the targets that hold those images.
  std::shared_ptr<const RecordedTexture> assembled{};
  std::vector<TargetVersion> drawnParts{};
};

struct StageInputs {
  UniformTable uniforms;
  Diagnostics notes;
  Diagnostics unsetNotes;
};

// Everything that a pass reads, except what changes from frame to frame.
struct PassInputs {
  std::array<StageInputs, 2> stages;  // A stage that the pass lacks is empty.
  std::vector<SamplerInfo> samplers;
  std::vector<HandleSource> handles;
  std::map<std::string, std::size_t, std::less<>> handleByName;

  std::string meshName;
  std::shared_ptr<const Mesh> mesh;
  std::vector<AttributeMatch> attributes;
  Geometry geometry;
  CameraView camera;

  StageInputs& of(ir::Stage stage) { return stages[static_cast<std::size_t>(stage)]; }
  const StageInputs& of(ir::Stage stage) const { return stages[static_cast<std::size_t>(stage)]; }
};

// The inputs of each pass. A pass with errors has no inputs.
std::vector<PassInputs> bindInputs(const Scene& scene, const CompiledScene& compiled, const TargetPlan& plan,
                                   TextureStore& textures, MeshStore& meshes);

}  // namespace fragstep
