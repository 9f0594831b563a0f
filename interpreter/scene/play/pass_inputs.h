#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "interpreter/scene/play/texture_store.h"
#include "interpreter/scene/play/uniform_table.h"

namespace fragstep {

struct HandleSource {
  TextureBinding binding;                      // Without a texture where it reads a pass.
  std::optional<std::size_t> writer;           // That pass.
  std::shared_ptr<const Texture> atFrameZero;  // Where it differs, as the keyboard does.
  int depth = 0;
};

// All that a pass reads, but for what changes from frame to frame.
struct PassInputs {
  UniformTable uniforms;
  std::vector<SamplerInfo> samplers;
  std::vector<HandleSource> handles;
  Diagnostics notes;
};

Size sizeOfPass(const Scene& scene, std::size_t pass);

// One for each pass; empty for a pass with errors.
std::vector<PassInputs> bindInputs(const Scene& scene, const CompiledScene& compiled, TextureStore& store);

}  // namespace fragstep
