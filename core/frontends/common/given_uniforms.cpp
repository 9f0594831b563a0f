#include "core/frontends/common/given_uniforms.h"

#include <algorithm>
#include <charconv>

#include "core/support/limits.h"
#include "core/support/text.h"

namespace fragstep {

ir::Type GivenUniforms::bufferType(std::string_view path, const ir::Type& element, std::uint32_t slotsBefore) const {
  const std::uint32_t stride = std::max(element.slots(), 1U);
  const std::uint32_t longest = (limits::kTypeSlots - std::min(slotsBefore, limits::kTypeSlots)) / stride;
  const std::string_view owner = path.substr(0, path.rfind('.'));
  const std::string_view member = path.substr(path.rfind('.') + 1);  // A member may be named without its owner.
  std::size_t length = 0;
  for (const auto& [name, count] : counts) {
    std::string_view rest = name;
    if (name == path || name == member || name == owner) {
      const std::size_t numbers =
          count - std::min<std::size_t>(count, name == path || name == member ? 0 : slotsBefore);
      length = std::max(length, (numbers + stride - 1) / stride);
    } else if ((dropPrefix(rest, path) || dropPrefix(rest, member)) && dropPrefix(rest, "[")) {
      std::size_t index = longest;
      std::from_chars(rest.data(), rest.data() + rest.size(), index);
      if (index < longest) length = std::max(length, index + 1);
    }
  }
  const auto fitting = static_cast<std::uint32_t>(std::max<std::size_t>(std::min<std::size_t>(length, longest), 1));
  return ir::Type::array(element, fitting).spelled({.runtimeSized = true, .notation = element.notation()});
}

}  // namespace fragstep
