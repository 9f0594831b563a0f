#include "core/support/place.h"

#include <fmt/format.h>

namespace fragstep {

std::string Place::text() const {
  if (line == 0) return file;
  const MappedLine shown = reported();
  if (column == 0) return fmt::format("{}:{}", shown.file, shown.line);
  return fmt::format("{}:{}:{}", shown.file, shown.line, column);
}

}  // namespace fragstep
