#include "core/frontends/wgsl/program/stage_values.h"

#include <algorithm>
#include <array>

namespace fragstep::wgsl {
namespace {

constexpr auto kBuiltInValues = std::to_array<BuiltInValue>({
    {"position", "vec4f", "vertex-output fragment-input", StageValue::Meaning::Position},
    {"vertex_index", "u32", "vertex-input", StageValue::Meaning::VertexIndex},
    {"instance_index", "u32", "vertex-input", StageValue::Meaning::InstanceIndex},
    {"front_facing", "bool", "fragment-input", StageValue::Meaning::FrontFacing},
    {"frag_depth", "f32", "fragment-output", StageValue::Meaning::Depth},
    {"primitive_index", "u32", "fragment-input", StageValue::Meaning::PrimitiveId},
    {"clip_distances", "array<f32, N>", "vertex-output", StageValue::Meaning::ClipDistances},
    {"sample_index", "u32", "fragment-input"},
    {"sample_mask", "u32", "fragment-input fragment-output"},
    {"view_index", "u32", "vertex-input fragment-input"},  // wgpu's own, which was once an i32.
    {"local_invocation_id", "vec3u", "compute-input"},
    {"local_invocation_index", "u32", "compute-input"},
    {"global_invocation_id", "vec3u", "compute-input"},
    {"global_invocation_index", "u32", "compute-input"},
    {"workgroup_id", "vec3u", "compute-input"},
    {"workgroup_index", "u32", "compute-input"},
    {"num_workgroups", "vec3u", "compute-input"},
    {"subgroup_id", "u32", "compute-input"},
    {"num_subgroups", "u32", "compute-input"},
    {"subgroup_invocation_id", "u32", "compute-input fragment-input"},
    {"subgroup_size", "u32", "compute-input fragment-input"},
});

bool hasTypeOf(const BuiltInValue& builtIn, const Type& type) {
  if (builtIn.name == "view_index") return type.isIntegerScalar();
  if (builtIn.meaning != StageValue::Meaning::ClipDistances) return type.name() == builtIn.type;
  return type.isArray() && type.element() == numericType(Component::F32) && type.stored.length() >= 1 &&
         type.stored.length() <= 8;
}

}  // namespace

const BuiltInValue* findBuiltInValue(std::string_view name) {
  const auto found = std::ranges::find(kBuiltInValues, name, &BuiltInValue::name);
  return found == kBuiltInValues.end() ? nullptr : &*found;
}

std::vector<std::string_view> builtInValueNames() {
  std::vector<std::string_view> names;
  for (const BuiltInValue& value : kBuiltInValues) names.push_back(value.name);
  return names;
}

void checkStageAttributes(Context& context, const AttributeValues& attributes, const Type& type, Span span) {
  if (attributes.failed || type.isError()) return;
  const BuiltInValue* builtIn = attributes.builtIn;
  if (builtIn != nullptr && attributes.location) {
    context.error(span, "'@builtin' and '@location' cannot be used together");
  } else if (builtIn != nullptr && !hasTypeOf(*builtIn, type)) {
    context.error(span, "'@builtin({})' must be '{}', but this is '{}'", builtIn->name, builtIn->type, type.name());
  } else if (attributes.location && (!(type.isScalar() || type.isVector()) || type.component() == Component::Bool)) {
    context.error(span, "'@location' needs a number or a vector of numbers, but this is '{}'", type.name());
  } else if (!attributes.location && (attributes.interpolation || attributes.blendSource)) {
    context.error(span, "'@{}' needs '@location'", attributes.interpolation ? "interpolate" : "blend_src");
  } else if (attributes.interpolation.value_or(ir::Interpolation::Flat) != ir::Interpolation::Flat &&
             isInteger(type.component())) {
    context.error(span, "an integer cannot be interpolated; use '@interpolate(flat)'");
  } else if (attributes.invariant && (builtIn == nullptr || builtIn->name != "position")) {
    context.error(span, "'@invariant' needs '@builtin(position)'");
  }
}

}  // namespace fragstep::wgsl
