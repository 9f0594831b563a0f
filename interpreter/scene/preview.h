#pragma once

#include <stop_token>
#include <string>

#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

// A small picture of a shader that is not open, or a few words on why there is none.
struct Preview {
  Frame frame;
  AlphaMode alpha = AlphaMode::Ignored;
  ir::Origin origin = ir::Origin::BottomLeft;
  std::string problem;
};

// `location` is a path or "sample:NAME". The run has a small budget of steps, and throws only Cancelled.
Preview renderPreview(const std::string& location, Size size, const std::stop_token& stop = {});

}  // namespace fragstep
