#include "core/support/place.h"

#include <fmt/format.h>

namespace fragstep {

std::string Place::lineText() const {
  if (line == 0) return file;
  const MappedLine shown = reported();
  return fmt::format("{}:{}", shown.file, shown.line);
}

std::string Place::text() const { return column == 0 ? lineText() : fmt::format("{}:{}", lineText(), column); }

}  // namespace fragstep
