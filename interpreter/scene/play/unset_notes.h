#pragma once

#include <cstddef>

#include "interpreter/scene/play/pass_inputs.h"

namespace fragstep {

// Fills the stages' `unsetNotes`: the unset uniforms that the picture depends on, and what would supply them. The pass
// must be ok.
void noteWhatIsUnset(const Scene& scene, std::size_t index, const CompiledPass& pass, PassInputs& inputs);

}  // namespace fragstep
