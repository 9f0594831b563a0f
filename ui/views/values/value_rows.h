#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "interpreter/trace/replay/named_value.h"

namespace fragstep {

// One line of a tree of values.
struct ValueRow {
  enum class Kind : std::uint8_t { Heading, Value, MatrixRow, Problem };

  Kind kind = Kind::Value;
  std::string key;  // Identifies the row when remembering which rows are expanded.
  int depth = 0;
  bool openable = false;
  bool open = false;
  NamedValue value;  // A heading and a problem use only its name; a matrix row holds one element of each column.
  std::string note;  // A problem's text.
  int owner = -1;    // For the caller: which of its items a top row came from.
  bool isStandIn = false;
};

// Flattens values into the rows that are open, and remembers which those are.
class ValueTree {
 public:
  // True if the heading is open.
  bool addHeading(std::vector<ValueRow>& rows, std::string title, bool usuallyOpen) const;
  void addValue(std::vector<ValueRow>& rows, const std::string& key, const NamedValue& value, int depth,
                int owner = -1) const;

  void toggle(const std::string& key);
  std::uint64_t revision() const { return revision_; }

 private:
  std::set<std::string> toggled_;
  std::uint64_t revision_ = 0;
};

}  // namespace fragstep
