#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "interpreter/debugger/assist/expression_scope.h"
#include "interpreter/debugger/breakpoints.h"
#include "ui/toolkit/dialogs/line_field.h"
#include "ui/views/editor/assist/typing_aid.h"

namespace fragstep {

// Asks for a breakpoint's condition, hit count and log message, and checks them as they are typed.
class BreakpointDialog {
 public:
  enum Field : std::uint8_t { Condition, HitCount, Log };

  void open(const Debugger& debugger, Breakpoint breakpoint, Field field);
  bool isOpen() const { return breakpoint_.has_value(); }
  std::optional<Breakpoint> draw();  // Returns the breakpoint once the user accepts.

 private:
  void drawField(int index);
  std::string problemOf(int index, const std::string& text);

  std::optional<Breakpoint> breakpoint_;
  std::array<LineField, 3> fields_;
  int field_ = 0;
  std::array<std::string, 3> checked_;  // The texts that `problems_` are about.
  std::array<std::string, 3> problems_;
  std::optional<ExpressionScope> scope_;
  std::shared_ptr<ExpressionScope> aidsScope_;  // A copy for the thread that finds completions.
  TypingAid aid_;
};

}  // namespace fragstep
