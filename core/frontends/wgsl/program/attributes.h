#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/wgsl/syntax/tree.h"
#include "core/ir/module.h"

namespace fragstep::wgsl {

struct Context;
struct BuiltInValue;

enum class AttributeSite : std::uint8_t { Variable, Override, Member, Parameter, Result, Function, Statement };

// What a declaration's attributes say. An attribute with an error is left out.
struct AttributeValues {
  std::optional<std::int64_t> group;
  std::optional<std::int64_t> binding;
  std::optional<std::int64_t> id;
  std::optional<std::int64_t> align;
  std::optional<std::int64_t> size;
  std::optional<std::int64_t> location;
  std::optional<std::int64_t> blendSource;
  const BuiltInValue* builtIn = nullptr;
  std::optional<ir::Interpolation> interpolation;
  bool invariant = false;
  bool failed = false;  // So nothing can be called missing.

  bool describesStageValue() const {
    return location || builtIn != nullptr || interpolation || invariant || blendSource;
  }
};

AttributeValues checkAttributes(Context& context, const Attributes& attributes, AttributeSite site);
void checkDirectives(Context& context, const Attributes& directives);

const Attribute* findAttribute(const Attributes& attributes, std::string_view name);
bool takesExpressions(const Attribute& attribute);  // And not words that only it gives a meaning.

}  // namespace fragstep::wgsl
