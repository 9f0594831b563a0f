#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/shader_parameter.h"
#include "interpreter/scene/compile/source_reader.h"

namespace fragstep::retroarch {

struct Pragmas {
  bool hasStages = false;
  bool lacksInclude = false;
  std::string name;
  std::optional<ColourFormat> format;
  std::vector<std::string> samplers;  // The `sampler2D` uniforms that the file itself declares, in order.
};

// Finds the pragmas of shaders and of their includes as RetroArch does: line by line, whatever `#if` says.
class PragmaReader {
 public:
  explicit PragmaReader(SourceReader& files) : files_(files) {}

  Pragmas read(const SceneSource& source);  // Throws InputError. A missing include is left for the compile to report.
  std::vector<ShaderParameter> parameters;  // Of all that has been read. The first of a name counts.

 private:
  Pragmas readFile(const SceneSource& source, std::size_t depth);
  void addParameter(std::string_view words, const Place& place);

  SourceReader& files_;
  std::map<std::string, Pragmas> known_;  // By the file's name.
  std::set<std::string> parameterNames_;
};

}  // namespace fragstep::retroarch
