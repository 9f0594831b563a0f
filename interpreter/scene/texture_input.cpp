#include "interpreter/scene/texture_input.h"

namespace fragstep {

TextureInput replaceInput(const TextureInput& replaced, TextureInput input) {
  if (!input.sampler.filter) input.sampler.filter = replaced.sampler.filter;
  if (!input.sampler.wrap) input.sampler.wrap = replaced.sampler.wrap;
  if (!input.sampler.srgb) input.sampler.srgb = replaced.sampler.srgb;
  if (!input.sampler.vflip) input.sampler.vflip = replaced.sampler.vflip;
  if (!input.sampler.comparison) input.sampler.comparison = replaced.sampler.comparison;
  if (!input.dimension) input.dimension = replaced.dimension;
  return input;
}

}  // namespace fragstep
