#pragma once

#include <functional>
#include <memory>

#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/play/frame_cache.h"

namespace fragstep {

// Gives the texture of an image whose origin is a draw.
using DrawnImages = std::function<std::shared_ptr<const Texture>(const RecordedImage&)>;

std::size_t texelsOf(
    const RecordedTexture& texture);  // In its largest level, or that of a texture that it is made from.
// Decodes the uploads, and puts them together with what was drawn. Throws InputError past the limits of a texture.
Texture assembleTexture(const RecordedTexture& texture, const DrawnImages& drawn = {});
// Puts a 2D texture that was uploaded into a target of its size and format.
void fillTarget(const RecordedTexture& start, const TargetContents& target);

}  // namespace fragstep
