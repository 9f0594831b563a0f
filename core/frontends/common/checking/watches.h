#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/ir/module.h"
#include "core/source/diagnostics.h"

// For FrontEnd::compileExpression.
namespace fragstep {

inline FileId addWatchText(ir::Module& module, std::string_view text) {
  return module.sources.add({.name = "expression", .text = std::string(text), .hidden = true});
}

// A watch's diagnostics may already hold `earlier` messages, about other expressions.
inline bool hasErrorsSince(const Diagnostics& diagnostics, std::size_t earlier) {
  return diagnostics.full() ||
         std::ranges::any_of(std::span(diagnostics.all()).subspan(earlier),
                             [](const Diagnostic& one) { return one.severity == Severity::Error; });
}

}  // namespace fragstep
