#pragma once

#include <cstdint>
#include <optional>

#include "core/frontends/glsl/context/context.h"

namespace fragstep::check {

enum class Site : std::uint8_t { Global, Local, Parameter, Member, BlockMember, Result };

struct Layout {
  int location = -1;
  int component = 0;
  int index = 0;
  std::optional<std::uint32_t> offset;
  std::optional<std::uint32_t> align;
  bool colour = false;
};

// Reports each qualifier that does not belong at that site, in this version, or beside another.
Layout checkQualifiers(Context& context, const syntax::Qualifiers& qualifiers, Site site);
// For a member whose faults checkMembers has already reported. Empty after any error.
Layout layoutOfBlockMember(Context& context, const syntax::Declaration& member);

}  // namespace fragstep::check
