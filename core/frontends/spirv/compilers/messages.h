#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/support/problem.h"

// Reads what glslang, dxc, slangc and naga print.
namespace fragstep {

struct CompilerMessage {
  Severity severity = Severity::Error;
  std::string file;  // Empty for a message without a place.
  int line = 0;
  int column = 0;
  bool columnCountsCharacters = false;  // Otherwise bytes.
  std::string text;                     // With the labels of the message's source excerpt, and without the severity.
};

std::vector<CompilerMessage> parseCompilerOutput(std::string_view output);

// For output that has no known form, and is quoted inside an error of ours.
std::string withoutErrorPrefixes(std::string_view output);

}  // namespace fragstep
