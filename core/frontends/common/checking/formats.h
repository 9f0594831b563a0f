#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/frontends/common/checking/checker.h"

// The strings of `printf` and `assert`.
namespace fragstep {

std::string textOfString(std::string_view quoted);  // Without its quotes and escapes.

struct PrintedValue {
  ir::Type type;
  std::string typeName;
  Span span;
};

// Reports a format, written at `span`, whose conversions do not fit the values.
bool checkFormat(Checker& checker, std::string_view format, Span span, std::span<const PrintedValue> values);

}  // namespace fragstep
