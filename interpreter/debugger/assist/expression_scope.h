#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "core/ir/module.h"

namespace fragstep {

class Debugger;
class DebugSession;

// Checks and completes expressions that are typed for one place in a program, without running anything.
class ExpressionScope {
 public:
  // Of the statements that start on a line of the newest text, or on the next line that has any. Nothing without a
  // program that has such a line.
  static std::optional<ExpressionScope> ofLine(const Debugger& debugger, const std::string& file, int line);
  static ExpressionScope ofFrame(const DebugSession& session, int lane, int frame);
  // Of the selected frame or, before a pixel is chosen, of the globals.
  static std::optional<ExpressionScope> ofWatches(const Debugger& debugger);

  // These say what is wrong, or give an empty string. Empty text is never wrong.
  std::string checkCondition(std::string_view text);
  std::string checkLogMessage(std::string_view text);

  Suggestions suggest(std::string_view before);

 private:
  enum class Need : std::uint8_t { Value, Bool };
  // One module, with what is visible at each of the line's statements in it.
  struct Place {
    ir::Module module;
    std::vector<std::vector<ir::VariableId>> statements;
  };

  std::string check(std::string_view text, Need need);

  std::vector<Place> places_;
};

std::string checkHitCount(std::string_view text);

}  // namespace fragstep
