#include "core/system/write_file.h"

namespace fragstep {

void writeFile(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace fragstep
