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

struct TopLevelMember {
  std::string_view key;
  std::size_t begin = 0;  // Where the member's value begins.
  std::size_t end = 0;
};

// The members of a JSON object, up to any damage in the text.
std::vector<TopLevelMember> topLevelMembers(std::string_view text);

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
  std::vector<TopLevelMember> members_;
  JsonNode root_;
};

}  // namespace fragstep
