#include "interpreter/trace/replay/named_value.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fragstep {
namespace {

template <class Item>
std::vector<Item> sliceOf(const std::vector<Item>& items, std::uint32_t offset, std::uint32_t count) {
  if (items.empty()) return {};
  return {items.begin() + offset, items.begin() + offset + count};
}

bool isMarked(std::uint8_t mark) { return mark != 0; }

}  // namespace

bool NamedValue::anyChanged() const { return std::ranges::any_of(changed, isMarked); }
bool NamedValue::anyUnset() const { return std::ranges::any_of(unset, isMarked); }
bool NamedValue::allUnset() const { return !unset.empty() && std::ranges::all_of(unset, isMarked); }

bool NamedValue::hasNan() const {
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(type);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (scalars[i] == ir::Scalar::Float && std::isnan(std::bit_cast<float>(words[i]))) return true;
  }
  return false;
}

bool NamedValue::canBeColour() const {
  return type.isVector() && type.shape().scalar == ir::Scalar::Float && words.size() >= 3;
}

std::string NamedValue::text(Radix radix, std::size_t maxLength) const {
  return optimisedAway ? "<optimised away>" : formatValue(type, words, radix, maxLength);
}

std::size_t NamedValue::childCount() const {
  if (optimisedAway) return 0;
  if (type.isStruct()) return type.fields().size();
  return type.isArray() || type.isMatrix() || type.isVector() ? type.length() : 0;
}

NamedValue NamedValue::child(std::size_t index) const {
  NamedValue result{.type = type.isStruct() ? type.fields()[index].type : type.element()};
  const std::uint32_t slots = result.type.slots();
  const std::uint32_t offset = type.isStruct() ? type.fieldOffset(index) : static_cast<std::uint32_t>(index) * slots;
  const bool isElement = type.isArray() || type.isMatrix();
  result.name = isElement         ? "[" + std::to_string(index) + "]"
                : type.isStruct() ? type.fields()[index].name
                                  : std::string(1, "xyzw"[index]);
  // HLSL's float1x3 is held as a vector, but its one row is what has the components.
  const bool isOneRow = type.isVector() && type.spelling().form == ir::Spelling::Form::Matrix;
  if (!path.empty()) result.path = path + (isOneRow ? "[0]." : isElement ? "" : ".") + result.name;
  result.words = sliceOf(words, offset, slots);
  result.unset = sliceOf(unset, offset, slots);
  result.changed = sliceOf(changed, offset, slots);
  if (part) result.part = VariablePart{part->variable, part->offset + offset, result.type};
  return result;
}

}  // namespace fragstep
