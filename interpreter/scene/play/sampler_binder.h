#pragma once

#include <vector>

#include "interpreter/scene/play/pass_inputs.h"

namespace fragstep {

struct SamplerSetting {
  const Scene& scene;
  const CompiledScene& compiled;
  const TargetPlan& plan;
  TextureStore& store;
};

// Lists the samplers of each pass's uniform tables, gives them their handles, and finds what they read.
void bindSamplers(const SamplerSetting& setting, std::vector<PassInputs>& passes);

// Whether an unbound sampler gets a stand-in when those are asked for, or has a fitting picture from its host.
bool lacksPicture(const CompiledPass& pass, const SamplerInfo& sampler);

}  // namespace fragstep
