#pragma once

#include <map>
#include <set>
#include <string>

#include "core/ir/module.h"
#include "interpreter/trace/trace.h"

namespace fragstep {

// The lines on which a statement starts, by the name of their file.
using CodeLines = std::map<std::string, std::set<int>, std::less<>>;

void addCodeLines(const ir::Module& module, CodeLines& lines);
void addCodeLines(const Trace& trace, CodeLines& lines);

// The first line with code at or after `line`; `line` itself if there is none.
int codeLineFrom(const CodeLines& lines, const std::string& file, int line);

}  // namespace fragstep
