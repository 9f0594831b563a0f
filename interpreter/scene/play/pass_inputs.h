#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/scene/play/texture_store.h"
#include "interpreter/scene/play/uniform_table.h"

namespace fragstep {

struct HandleSource {
  TextureBinding binding;                      // Has no texture if the sampler reads a pass.
  std::optional<std::size_t> writer;           // The pass that the sampler reads.
  std::shared_ptr<const Texture> atFrameZero;  // Set if frame 0 has its own texture, as the keyboard does.
  int depth = 0;
};

// Everything that a pass reads, except what changes from frame to frame.
struct PassInputs {
  UniformTable uniforms;
  std::vector<SamplerInfo> samplers;
  std::vector<HandleSource> handles;
  std::map<std::string, std::size_t, std::less<>> handleByName;
  Diagnostics notes;
  Diagnostics unsetNotes;
};

Size sizeOfPass(const Scene& scene, std::size_t pass);

// The inputs of each pass. A pass with errors has no inputs.
std::vector<PassInputs> bindInputs(const Scene& scene, const CompiledScene& compiled, TextureStore& store);

}  // namespace fragstep
