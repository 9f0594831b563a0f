#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/json_node.h"

namespace fragstep {

// A member of a trace file that lists events.
struct LongList {
  std::string key;
  std::size_t opening = 0;  // The offsets of the list's brackets.
  std::size_t closing = 0;
};

// A trace file. Its lists of events can be far too long for a tree of JSON values, so the tree has them
// empty and they are read from the text.
class TraceDocument {
 public:
  TraceDocument(std::string_view text, std::string name);  // Throws InputError for bad syntax.

  const std::string& name() const { return name_; }
  const JsonNode& root() const { return root_; }

  // Visits each row of a list of lists of integers. Where `visit` throws a RowError, that becomes an
  // InputError at the row.
  struct RowError {
    std::string problem;
  };
  void forEachRow(std::string_view key, const std::function<void(std::span<const std::int64_t>)>& visit) const;

 private:
  std::string_view text_;
  std::string name_;
  std::vector<LongList> longLists_;
  JsonNode root_;
};

}  // namespace fragstep
