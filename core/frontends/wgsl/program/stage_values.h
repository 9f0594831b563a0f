#pragma once

#include <string_view>
#include <vector>

#include "core/frontends/common/checking/entry_interface.h"
#include "core/frontends/wgsl/context.h"

// The attributes of what an entry point takes and gives.
namespace fragstep::wgsl {

struct BuiltInValue {
  std::string_view name;
  std::string_view type;
  std::string_view uses;                       // Such as "vertex-output fragment-input".
  std::optional<StageValue::Meaning> meaning;  // Nothing for what the pipeline does not have.
};

const BuiltInValue* findBuiltInValue(std::string_view name);
std::vector<std::string_view> builtInValueNames();

// Checks that a member's, parameter's or result's attributes suit each other and its type, whatever the stage.
void checkStageAttributes(Context& context, const AttributeValues& attributes, const Type& type, Span span);

}  // namespace fragstep::wgsl
