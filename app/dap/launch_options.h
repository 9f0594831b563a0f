#pragma once

#include <string>
#include <vector>

#include "app/cli/arguments.h"
#include "core/source/json_node.h"

namespace fragstep::dap {

struct LaunchOptions {
  Arguments arguments;  // The program, the pixel and the shader's inputs, as if from the command line.
  std::string folder;   // Where relative paths start; may be empty.
  bool stopOnEntry = false;
  bool stopAtEnd = true;
  bool noDebug = false;
  std::vector<std::string> warnings;
};

// Each shader option is an attribute: --max-steps is "maxSteps", and --uniform, which repeats, is "uniforms".
// Throws InputError or UsageError.
LaunchOptions launchOptionsOf(const JsonNode& configuration);

}  // namespace fragstep::dap
