#pragma once

#include "interpreter/engine/pixels/invocation.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// The run of `draw` in the frame, and on the face, of another run.
inline PassRun runOfDraw(PassRun inFrame, std::size_t draw) { return {draw, inFrame.frame, inFrame.face}; }

// All that runQuad needs to run one invocation as its draw does. The invocation gets lane Invocation::lane().
struct InvocationRun {
  Bindings bindings;
  QuadInputs inputs;
};

// `inFrame` gives the frame and the face. The invocation may be a helper of a fragment. Throws InputError if the draw
// has no such invocation, and what Player::bindings throws.
InvocationRun prepareInvocation(const Player& player, PassRun inFrame, const Invocation& invocation,
                                const PlayOptions& options);

// The quad's inputs in a draw that is at hand. Throws likewise.
QuadInputs inputsOfInvocation(const Draw& draw, const Invocation& invocation, const RunOptions& options);

void checkPixel(Pixel pixel, Size size);  // Throws InputError if the pixel is outside the picture.

}  // namespace fragstep
