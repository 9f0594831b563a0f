#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/source_set.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

// Reads each file once for a compile, so that all passes, and later users of a CompileRequest, see the same text.
class SourceReader {
 public:
  SourceReader(Overlay overlay, CompileOptions options);

  // The three functions below throw InputError.
  SourceFile read(const SceneSource& source);
  std::string readBytes(const SceneSource& source);  // Reads a SPIR-V module.
  // Looks beside the includer (or in `home`, for text with no file), in the include folders, among the chunks of
  // the user's three.js, then among the includes that hosts supply.
  std::optional<SourceFile> findInclude(std::string_view name, const SourceFile& includer, const std::string& home);

  // Every path that was read, or was looked for and not found.
  const std::set<std::string>& paths() const { return paths_; }

 private:
  const std::string& textOnDisk(const SceneSource& source);
  const std::string* overlaid(const SceneSource& source) const;

  std::recursive_mutex mutex_;  // An editor and the OpenGL runner use a request again, on threads of their own.
  Overlay overlay_;
  CompileOptions options_;
  std::map<std::string, std::string> texts_;
  std::set<std::string> paths_;
  std::size_t bytesRead_ = 0;
};

}  // namespace fragstep
