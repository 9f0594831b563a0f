#pragma once

#include <memory>

#include "core/frontends/common/front_end.h"

namespace fragstep::hlsl {

std::unique_ptr<const FrontEnd> makeFrontEnd();

}  // namespace fragstep::hlsl
