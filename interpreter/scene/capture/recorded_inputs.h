#pragma once

#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/play/pass_inputs.h"

// Gives a compiled draw what the captured program gave it. All goes by name, so it also suits a shader that was edited.
namespace fragstep {

void setRecordedUniforms(const RecordedDraw& draw, const bytecode::Program& program, StageInputs& stage);
Geometry recordedGeometry(const RecordedDraw& draw, const bytecode::Program& vertex);

// What the unit that the sampler is set to holds for the sampler's type; null if nothing.
const RecordedBinding* recordedBindingOf(const RecordedDraw& draw, const SamplerInfo& sampler);
TargetVersion versionOf(const RecordedImage& drawn, const TargetPlan& plan);
// For a binding that has no flaw. Throws InputError past the limit of a scene's texels.
HandleSource sourceOfRecorded(const RecordedBinding& binding, const TargetPlan& plan, TextureStore& store,
                              SamplerInfo& sampler);

}  // namespace fragstep
