#include "interpreter/trace/skia_slots.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "core/support/limits.h"

namespace fragstep {
namespace {

struct FlatLeaf {
  std::string name;
  ir::Type type;
  bool startsVariable = false;
  bool isResult = false;
};

FlatLeaf readFlatLeaf(const JsonNode& slot) {
  const auto scalar = static_cast<ir::Scalar>(slot.at("kind").integer(0, 3));
  const auto columns = static_cast<int>(slot.at("columns").integer(1, 4));
  const auto rows = static_cast<int>(slot.at("rows").integer(1, columns > 1 && scalar == ir::Scalar::Float ? 4 : 1));
  const std::optional<JsonNode> group = slot.find("groupIdx");
  const std::optional<JsonNode> result = slot.find("retval");
  constexpr int kLargest = std::numeric_limits<int>::max();
  return {slot.at("name").string(), rows == 1 ? ir::Type::vector(scalar, columns) : ir::Type::matrix(columns, rows),
          !group || group->integer(0, kLargest) == 0, result && result->integer(-1, kLargest) >= 0};
}

std::vector<FlatLeaf> readFlatLeaves(const JsonNode& list) {
  const std::vector<JsonNode> slots = list.items();
  if (slots.size() > limits::kProgramSlots) {
    list.fail(fmt::format("the slots are past the limit of {} scalars", limits::kProgramSlots));
  }
  std::vector<FlatLeaf> leaves;
  std::uint32_t index = 0;
  for (const JsonNode& slot : slots) {
    FlatLeaf leaf = readFlatLeaf(slot);
    if (slot.at("index").integer(0, 15) != index || (index > 0 && leaf.type != leaves.back().type)) {
      slot.fail(
          fmt::format("this slot should be component {} of '{}'", index, index > 0 ? leaves.back().name : leaf.name));
    }
    if (index == 0) leaves.push_back(std::move(leaf));
    index = (index + 1) % leaves.back().type.slots();
  }
  if (index != 0) slots.back().fail(fmt::format("the slots end inside '{}'", leaves.back().name));
  return leaves;
}

// Where the field or index that starts at `at` ends.
std::size_t endOfPathPart(const std::string& name, std::size_t at) {
  return std::min(name.find_first_of(".[", at + 1), name.size());
}

// The type of leaves whose names agree up to `at`. The type is a guess, which the caller checks.
ir::Type guessType(std::span<const FlatLeaf> leaves, std::size_t at, int depth) {
  if (at >= leaves[0].name.size() || depth == limits::kNesting) return leaves[0].type;
  const bool isArray = leaves[0].name[at] == '[';
  std::vector<ir::Field> parts;
  while (!leaves.empty()) {
    const std::string& name = leaves[0].name;
    const std::size_t end = endOfPathPart(name, at);
    std::size_t count = 1;
    while (count < leaves.size() && endOfPathPart(leaves[count].name, at) == end &&
           leaves[count].name.compare(0, end, name, 0, end) == 0) {
      ++count;
    }
    parts.push_back({end > at ? name.substr(at + 1, end - at - 1) : "",
                     isArray && !parts.empty() ? ir::Type() : guessType(leaves.first(count), end, depth + 1)});
    leaves = leaves.subspan(count);
  }
  if (isArray) return ir::Type::array(parts[0].type, static_cast<std::uint32_t>(parts.size()));
  return ir::Type::structure("struct", std::move(parts));
}

std::optional<ir::Variable> joinLeaves(std::span<const FlatLeaf> leaves) {
  const std::string& first = leaves[0].name;
  // A result is called "[f].result".
  const std::size_t rootEnd = endOfPathPart(first, first.starts_with('[') ? endOfPathPart(first, 0) : 0);
  ir::Variable variable{.name = first.substr(0, rootEnd), .type = guessType(leaves, rootEnd, 0)};
  if (variable.type.slots() > limits::kTypeSlots) return std::nullopt;
  const bool fits = std::ranges::equal(ir::leavesOf(variable.type), leaves, [&](const ir::Leaf& a, const FlatLeaf& b) {
    return a.type == b.type && variable.name + a.path == b.name;
  });
  return fits ? std::optional(std::move(variable)) : std::nullopt;
}

void addSkiaVariable(SkiaSlots& slots, ir::Variable variable, bool isResult) {
  variable.storage = isResult ? ir::Storage::Result : ir::Storage::Local;
  for (std::uint32_t offset = 0; offset < variable.type.slots(); ++offset) {
    slots.places.push_back({static_cast<ir::VariableId>(slots.variables.size()), offset});
  }
  slots.variables.push_back(std::move(variable));
}

}  // namespace

SkiaSlots readSkiaSlots(const JsonNode& list) {
  const std::vector<FlatLeaf> all = readFlatLeaves(list);
  SkiaSlots slots;
  for (auto begin = all.begin(); begin != all.end();) {
    const auto end = std::find_if(begin + 1, all.end(), [](const FlatLeaf& leaf) { return leaf.startsVariable; });
    const std::span<const FlatLeaf> leaves(begin, end);
    if (std::optional<ir::Variable> whole = joinLeaves(leaves)) {
      addSkiaVariable(slots, std::move(*whole), begin->isResult);
    } else {
      for (const FlatLeaf& leaf : leaves) addSkiaVariable(slots, {.name = leaf.name, .type = leaf.type}, leaf.isResult);
    }
    begin = end;
  }
  return slots;
}

}  // namespace fragstep
