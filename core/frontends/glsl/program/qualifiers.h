#pragma once

#include <cstdint>

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

enum class Site : std::uint8_t { Global, Local, Parameter, Member, BlockMember, Result };

struct Layout {
  int location = -1;
  int component = 0;
  int index = 0;
  bool colour = false;
};

// Reports each qualifier that does not belong at that site, in this version, or beside another.
Layout checkQualifiers(Context& context, const syntax::Qualifiers& qualifiers, Site site);

}  // namespace fragstep::check
