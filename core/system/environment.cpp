#include "core/system/environment.h"

#include <cstdlib>

namespace fragstep {

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace fragstep
