#pragma once

#include <string>
#include <string_view>

#include "interpreter/scene/pictures/picture.h"

namespace fragstep {

// Both throw InputError.
Picture decodeExr(std::string_view bytes, const std::string& name);
void writeExr(const std::string& path, const Picture& picture);

}  // namespace fragstep
