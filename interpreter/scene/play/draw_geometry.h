#pragma once

#include <vector>

#include "interpreter/scene/play/pass_inputs.h"

namespace fragstep {

// Reads the draw's mesh and feeds the attributes. A mesh that cannot be read is an error in the notes, and draws
// nothing. The uniform tables must have been made.
void bindGeometry(const Scene& scene, std::size_t pass, const CompiledStage& vertex, MeshStore& meshes,
                  PassInputs& inputs);

// Gives every pass the one camera that looks at all the scene's meshes.
void aimCamera(const Scene& scene, const CompiledScene& compiled, const TargetPlan& plan,
               std::vector<PassInputs>& passes);

}  // namespace fragstep
