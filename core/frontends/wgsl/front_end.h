#pragma once

#include <memory>

#include "core/frontends/common/front_end.h"

namespace fragstep::wgsl {

std::unique_ptr<const FrontEnd> makeFrontEnd();

}  // namespace fragstep::wgsl
