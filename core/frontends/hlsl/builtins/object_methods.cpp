#include <algorithm>
#include <string>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/symbols/listing.h"
#include "core/support/spelling.h"

namespace fragstep::hlsl {
namespace {

struct MethodList {
  std::vector<SymbolInfo> methods;

  void add(std::string_view result, const std::string& name, std::string_view parameters, std::string_view help) {
    methods.push_back(
        {SymbolKind::Function, name, {fmt::format("{} {}({})", result, name, parameters)}, std::string(help)});
  }
};

void addBufferMethods(MethodList& list, const ir::Type& buffer) {
  if (!isByteBuffer(buffer)) {
    list.add(nameOf(buffer.element()), "Load", "int index", "The element, or zeros past the end.");
    list.add("void", "GetDimensions", "out uint count, out uint stride",
             "The number of elements, and the bytes in each.");
    return;
  }
  for (const char* size : {"", "2", "3", "4"}) {
    list.add(fmt::format("uint{}", size), fmt::format("Load{}", size), "uint address",
             "What lies at a byte address, which is a multiple of 4.");
  }
  list.add("void", "GetDimensions", "out uint bytes", "The buffer's length.");
}

void addSamplingMethods(MethodList& list, const ir::TextureOp& op) {
  const std::string point = nameOf(numbers(ir::Scalar::Float, static_cast<int>(op.coordinateSlots())));
  const std::string step = nameOf(numbers(ir::Scalar::Float, static_cast<int>(op.axes())));
  const std::string plain = fmt::format("SamplerState s, {} point", point);
  const std::string compared = fmt::format("SamplerComparisonState s, {} point, float reference", point);
  list.add("T", "Sample", plain, "The filtered colour, at the level that the quad's derivatives choose.");
  list.add("T", "SampleBias", plain + ", float bias", "As Sample, with the bias added to the level.");
  list.add("T", "SampleLevel", plain + ", float level", "The filtered colour at a given level.");
  list.add("T", "SampleGrad", fmt::format("{0}, {1} ddx, {1} ddy", plain, step), "As Sample, with given derivatives.");
  list.add("float", "CalculateLevelOfDetail", fmt::format("SamplerState s, {} point", step),
           "The level that Sample would read.");
  list.add("float", "CalculateLevelOfDetailUnclamped", fmt::format("SamplerState s, {} point", step),
           "That level, even if the texture lacks it.");
  if (op.sampler.dimension == ir::Dimension::Three) return;
  list.add("float", "SampleCmp", compared, "How much of the filter's area passes the comparison.");
  list.add("float", "SampleCmpLevelZero", compared, "As SampleCmp, at the first level.");
  list.add("float", "SampleCmpLevel", compared + ", float level", "As SampleCmp, at a given level.");
  if (op.sampler.dimension == ir::Dimension::One) return;
  for (const std::string channel : {"", "Red", "Green", "Blue", "Alpha"}) {
    list.add("float4", "Gather" + channel, plain, "One channel of the four texels that a linear filter would mix.");
    list.add("float4", "GatherCmp" + channel, compared, "The comparison's result for each of those four texels.");
  }
}

void addTextureMethods(MethodList& list, const ir::Type& texture) {
  const ir::TextureOp op{.sampler = texture.opaque()};
  const bool multisampled = texture.spelling().multisampled;
  if (!multisampled) addSamplingMethods(list, op);
  if (op.sampler.dimension != ir::Dimension::Cube) {
    const std::string texel =
        nameOf(numbers(ir::Scalar::Int, static_cast<int>(op.coordinateSlots()) + (multisampled ? 0 : 1)));
    list.add("T", "Load", texel + (multisampled ? " texel, int sample" : " texelAndLevel"),
             "One texel, unfiltered; zeros outside the texture.");
  }
  std::string sizes = "out uint width";
  if (op.axes() > 1) sizes += ", out uint height";
  if (op.sampler.arrayed || op.sizeSlots() == 3) sizes += op.sampler.arrayed ? ", out uint layers" : ", out uint depth";
  list.add("void", "GetDimensions", multisampled ? sizes + ", out uint samples" : sizes, "The size in texels.");
  if (!multisampled)
    list.methods.back().declarations.push_back(
        fmt::format("void GetDimensions(uint level, {}, out uint levels)", sizes));
}

}  // namespace

std::vector<SymbolInfo> describeMethods(const ir::Type& object) {
  MethodList list;
  if (isBuffer(object)) addBufferMethods(list, object);
  if (object.isOpaque() && object.opaque().role == ir::Opaque::Role::Texture) addTextureMethods(list, object);
  return std::move(list.methods);
}

Value callObjectMethod(Context& context, const syntax::Expr& call, std::span<Value> values) {
  const syntax::Path& path = *call.operands[0]->path;
  const syntax::Name& name = path.name;
  const ir::Type type = values[0].type();
  const std::vector<SymbolInfo> methods = describeMethods(type);
  const auto method = std::ranges::find(methods, name.text, &SymbolInfo::name);
  const bool loadsSubpass = name.text == "SubpassLoad" && type.opaque() == ir::Opaque{ir::Opaque::Role::Texture};
  if (method != methods.end()) {
    notes::useOfBuiltIn(context, name, [&] { return *method; });
    noteOpenCall(context, *method);
  } else if (name.text == "GetSamplePosition") {
    context.refuseFeature(name.span, name.text, "multisampling is");
    return failure(call.span);
  } else if (!loadsSubpass) {
    std::vector<std::string_view> names;
    for (const SymbolInfo& one : methods) names.emplace_back(one.name);
    context.error(name.span, "'{}' has no method '{}'{}", nameOf(type), name.text, suggestName(name.text, names));
    return failure(call.span);
  }
  if (anyFailed(values)) return failure(call.span);
  MethodCall request{context, path, values, {call.span}};
  return isBuffer(type) ? callBufferMethod(request) : callTextureMethod(request);
}

bool MethodCall::takes(std::size_t least, std::size_t most) const {
  if (count() >= least && count() <= most) return true;
  const std::vector<SymbolInfo> methods = describeMethods(values[0].type());
  const auto known = std::ranges::find(methods, method.name.text, &SymbolInfo::name);
  context.error(make.span, "'{}' cannot take {}{}", method.name.text, typesOf(values.subspan(1)),
                known == methods.end() ? "" : fmt::format("; it is declared as '{}'", known->declarations.front()));
  return false;
}

bool MethodCall::convertArgument(std::size_t index, const ir::Type& type, std::string_view role) const {
  return coerce(context, values[index], type, role);
}

bool MethodCall::storeLast(Held& held, std::vector<ir::Expr> results) const {
  const std::span<Value> targets = values.last(results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    Value stored = assign(context, std::move(targets[index]), {std::move(results[index])}, make.span);
    if (stored.failed()) return false;
    held.then(std::move(stored));
  }
  return true;
}

}  // namespace fragstep::hlsl
