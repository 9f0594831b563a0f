#include "core/frontends/hlsl/context/built_in_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <map>
#include <utility>

#include "core/frontends/hlsl/context/numeric.h"
#include "core/support/typed_text.h"

namespace fragstep::hlsl {
namespace {

using TypeTable = std::map<std::string, BuiltInType, std::less<>>;

// The scalar, its vectors and its matrices.
void addFamily(TypeTable& table, std::string_view name, const Numeric& scalar, BuiltInType row = {}) {
  const auto add = [&](std::string spelt, const Numeric& numeric) {
    row.type = numeric.type();
    table.emplace(std::move(spelt), row);
  };
  add(std::string(name), scalar);
  for (int first = 1; first <= 4; ++first) {
    add(fmt::format("{}{}", name, first), scalar.vector(first));
    for (int second = 1; second <= 4; ++second) {
      add(fmt::format("{}{}x{}", name, first, second), scalar.matrix(first, second));
    }
  }
}

void addNumericTypes(TypeTable& table) {
  using enum ir::Scalar;
  addFamily(table, "float", {Float});
  addFamily(table, "half", {Float, Width::Half});
  addFamily(table, "min16float", {Float, Width::Min16});
  addFamily(table, "min10float", {Float, Width::Min10});
  addFamily(table, "int", {Int});
  addFamily(table, "min16int", {Int, Width::Min16});
  addFamily(table, "min12int", {Int, Width::Min12});
  addFamily(table, "uint", {Uint});
  addFamily(table, "dword", {Uint});
  addFamily(table, "min16uint", {Uint, Width::Min16});
  addFamily(table, "bool", {Bool});
  addFamily(table, "float32_t", {Float}, {.reserved = false});
  addFamily(table, "int32_t", {Int}, {.reserved = false});
  addFamily(table, "uint32_t", {Uint}, {.reserved = false});
  addFamily(table, "fixed", {Float, Width::Half}, {.reserved = false});  // Cg's, which Unity's shaders keep.
  for (const char* name : {"double", "float64_t", "int64_t", "uint64_t"}) {
    addFamily(table, name, {}, {BuiltInType::Kind::Refused, {}, "64-bit types are", false});
  }
  for (const char* name : {"float16_t", "int16_t", "uint16_t"}) {
    addFamily(table, name, {}, {BuiltInType::Kind::Refused, {}, "true 16-bit types are", false});
  }
  table["vector"] = {BuiltInType::Kind::Vector, Numeric{}.vector(4).type()};
  table["matrix"] = {BuiltInType::Kind::Matrix, Numeric{}.matrix(4, 4).type()};
  table["void"] = {};
}

void addObjectTypes(TypeTable& table) {
  using enum ir::Opaque::Role;
  using Kind = BuiltInType::Kind;
  const auto handle = [](ir::Opaque opaque, bool multisampled = false) {
    return ir::Type(opaque).spelled({.multisampled = multisampled, .notation = ir::Notation::Hlsl});
  };
  for (const auto& [suffix, dimension] :
       {std::pair{"1D", ir::Dimension::One}, std::pair{"2D", ir::Dimension::Two}, std::pair{"3D", ir::Dimension::Three},
        std::pair{"Cube", ir::Dimension::Cube}}) {
    const std::string_view older = dimension == ir::Dimension::Cube ? "CUBE" : suffix;
    table[fmt::format("Texture{}", suffix)] = {Kind::Texture, handle({Texture, dimension})};
    table[fmt::format("texture{}", older)] = {Kind::Plain, handle({Texture, dimension}), "", false};
    table[fmt::format("sampler{}", older)] = {Kind::Plain, handle({Combined, dimension})};
    if (dimension == ir::Dimension::Three) continue;
    table[fmt::format("Texture{}Array", suffix)] = {Kind::Texture, handle({Texture, dimension, {}, true})};
  }
  table["Texture2DMS"] = table["SubpassInputMS"] = {Kind::Texture, handle({Texture}, true)};
  table["Texture2DMSArray"] = {Kind::Texture, handle({.role = Texture, .arrayed = true}, true)};
  table["SubpassInput"] = table["Texture2D"];
  table["texture"] = table["texture2D"];
  table["sampler"] = table["SamplerState"] = {Kind::Plain, handle({Sampler})};
  table["SamplerComparisonState"] = {Kind::Plain, handle({.role = Sampler, .shadow = true})};
  table["ConstantBuffer"] = table["TextureBuffer"] = {Kind::ConstantBuffer};
  table["StructuredBuffer"] = table["Buffer"] = {Kind::Buffer, Numeric{}.vector(4).type()};
  table["ByteAddressBuffer"] = {Kind::ByteBuffer, numbers(ir::Scalar::Uint)};
}

void addRefusedTypes(TypeTable& table) {
  const auto refuse = [&](std::string_view why, std::initializer_list<std::string_view> names,
                          std::string_view prefix = "") {
    for (const std::string_view name : names) {
      table[fmt::format("{}{}", prefix, name)] = {BuiltInType::Kind::Refused, {}, why, false};
    }
  };
  for (const std::string_view prefix : {"RW", "RasterizerOrdered"}) {
    refuse("writable storage is",
           {"Buffer", "StructuredBuffer", "ByteAddressBuffer", "Texture1D", "Texture1DArray", "Texture2D",
            "Texture2DArray", "Texture3D", "Texture2DMS", "Texture2DMSArray"},
           prefix);
  }
  refuse("writable storage is",
         {"AppendStructuredBuffer", "ConsumeStructuredBuffer", "FeedbackTexture2D", "FeedbackTexture2DArray"});
  refuse("geometry and tessellation shaders are",
         {"PointStream", "LineStream", "TriangleStream", "InputPatch", "OutputPatch"});
  refuse("ray tracing is",
         {"RaytracingAccelerationStructure", "RayQuery", "RayDesc", "BuiltInTriangleIntersectionAttributes"});
  refuse("an effect's objects are", {"string", "BlendState", "DepthStencilState", "RasterizerState", "PixelShader",
                                     "VertexShader", "GeometryShader"});
}

const TypeTable& typeTable() {
  static const TypeTable kTable = [] {
    TypeTable table;
    addNumericTypes(table);
    addObjectTypes(table);
    addRefusedTypes(table);
    return table;
  }();
  return kTable;
}

}  // namespace

std::optional<BuiltInType> findBuiltInType(std::string_view name) {
  const TypeTable& table = typeTable();
  if (const auto found = table.find(name); found != table.end()) return found->second;
  // Microsoft's fxc takes these few in any case.
  const std::string lowered = name.size() <= 7 ? lowerCase(name) : "";
  for (const std::string_view loose : {"dword", "float", "vector", "matrix", "texture"}) {
    if (lowered == loose) return BuiltInType{.type = table.find(loose)->second.type, .reserved = false};
  }
  return std::nullopt;
}

std::vector<std::string> usualTypeNames() {
  std::vector<std::string> names;
  for (const auto& [name, row] : typeTable()) {
    const bool isOdd = row.type.isNumeric() && Numeric::of(row.type).form != Numeric::Form::Single &&
                       (Numeric::of(row.type).columns == 1 || name.find("1x") != std::string::npos);
    if (row.reserved && !isOdd) names.push_back(name);
  }
  return names;
}

}  // namespace fragstep::hlsl
