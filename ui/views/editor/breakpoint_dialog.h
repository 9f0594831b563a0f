#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "interpreter/debugger/breakpoints.h"
#include "ui/toolkit/dialogs/line_field.h"

namespace fragstep {

// Asks for a breakpoint's condition, hit count and log message.
class BreakpointDialog {
 public:
  enum Field : std::uint8_t { Condition, HitCount, Log };

  void open(Breakpoint breakpoint, Field field);
  bool isOpen() const { return breakpoint_.has_value(); }
  std::optional<Breakpoint> draw();  // Returns the breakpoint once the user accepts.

 private:
  std::optional<Breakpoint> breakpoint_;
  std::array<LineField, 3> fields_;
  int field_ = 0;
  std::string error_;
};

}  // namespace fragstep
