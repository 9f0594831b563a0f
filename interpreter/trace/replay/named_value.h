#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {

// A variable, or the variable's element, field or component that starts at slot `offset`.
struct VariablePart {
  ir::VariableId variable = 0;
  std::uint32_t offset = 0;
  ir::Type type;

  bool operator==(const VariablePart&) const = default;
};

// A value as it is shown: the root of a tree whose children are made on demand.
struct NamedValue {
  std::string name;  // "lights", "[1]", "gain" or "x".
  std::string path;  // "lights[1].gain": an expression for a watch.
  ir::Type type;
  std::vector<ir::Word> words;
  // These hold a flag for each word, or are empty if no flag is set.
  std::vector<std::uint8_t> unset;
  std::vector<std::uint8_t> changed;  // Since the frame's previous statement.

  std::optional<VariablePart> part;        // Where to look up the history; unset for a computed value.
  std::optional<ir::Direction> parameter;  // Set for a parameter.
  bool atEntry = false;                    // A parameter before the function's first statement has run.
  bool optimisedAway = false;              // If set, `words` is empty.

  bool anyChanged() const;
  bool anyUnset() const;
  bool allUnset() const;
  bool hasNan() const;
  bool canBeColour() const;  // A vec3 or vec4.

  std::string text(Radix radix = Radix::Decimal, std::size_t maxLength = 200) const;
  std::string literal() const { return formatLiteral(type, words); }

  // Fields, elements, a matrix's columns or a vector's components.
  std::size_t childCount() const;
  NamedValue child(std::size_t index) const;

  bool operator==(const NamedValue&) const = default;
};

}  // namespace fragstep
