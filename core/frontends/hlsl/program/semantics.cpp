#include "core/frontends/hlsl/program/semantics.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/ir/build.h"
#include "core/support/typed_text.h"

namespace fragstep::hlsl {
namespace {

enum class Side : std::uint8_t { VertexIn, VertexOut, PixelIn, PixelOut };

struct SemanticRow {
  std::string_view name;
  Side side;
  SemanticUse use;
};

constexpr auto kSemanticRows = [] {
  using enum Side;
  using enum StageValue::Meaning;
  using Use = SemanticUse::Kind;
  return std::to_array<SemanticRow>({
      {"sv_position", VertexIn, {}},
      {"sv_vertexid", VertexIn, {Use::Value, VertexIndex}},
      {"sv_instanceid", VertexIn, {Use::Value, InstanceIndex}},
      {"sv_viewid", VertexIn, {Use::Zero}},
      {"sv_startvertexlocation", VertexIn, {Use::Zero}},
      {"sv_startinstancelocation", VertexIn, {Use::Zero}},
      {"sv_position", VertexOut, {Use::Value, PositionWithW}},
      {"psize", VertexOut, {Use::Value, PointSize}},
      {"sv_clipdistance", VertexOut, {Use::Value, ClipDistances}},
      {"sv_culldistance", VertexOut, {Use::Value, CullDistances}},
      {"sv_instanceid", VertexOut, {}},
      {"sv_rendertargetarrayindex", VertexOut, {}},
      {"sv_viewportarrayindex", VertexOut, {}},
      {"sv_shadingrate", VertexOut, {Use::Ignored}},
      {"sv_position", PixelIn, {Use::Value, PositionWithW}},
      {"vpos", PixelIn, {Use::PixelIndex, PositionWithW}},
      {"sv_isfrontface", PixelIn, {Use::Value, FrontFacing}},
      {"vface", PixelIn, {Use::FaceSign, FrontFacing}},
      {"sv_primitiveid", PixelIn, {Use::Value, PrimitiveId}},
      {"sv_instanceid", PixelIn, {}},
      {"sv_clipdistance", PixelIn, {}},
      {"sv_culldistance", PixelIn, {}},
      {"sv_rendertargetarrayindex", PixelIn, {}},
      {"sv_viewportarrayindex", PixelIn, {}},
      {"sv_sampleindex", PixelIn, {Use::Zero}},
      {"sv_viewid", PixelIn, {Use::Zero}},
      {"sv_shadingrate", PixelIn, {Use::Zero}},
      {"sv_coverage", PixelIn, {Use::One}},
      {"sv_innercoverage", PixelIn, {Use::Refused}},
      {"sv_barycentrics", PixelIn, {Use::Refused}},
      {"sv_target", PixelOut, {Use::Target}},
      {"color", PixelOut, {Use::Target}},
      {"sv_depth", PixelOut, {Use::Value, Depth}},
      {"sv_depthgreaterequal", PixelOut, {Use::Value, Depth}},
      {"sv_depthlessequal", PixelOut, {Use::Value, Depth}},
      {"depth", PixelOut, {Use::Value, Depth}},
      {"sv_coverage", PixelOut, {Use::Refused}},
      {"sv_stencilref", PixelOut, {Use::Refused}},
  });
}();

}  // namespace

Semantic Semantic::read(std::string_view written) {
  const std::size_t digits = written.find_last_not_of("0123456789") + 1;
  Semantic semantic{lowerCase(written.substr(0, digits))};
  const std::string_view number = written.substr(digits, 6);
  std::from_chars(number.data(), number.data() + number.size(), semantic.index);
  return semantic;
}

std::string Semantic::text() const { return ir::canonicalSemantic(name + std::to_string(index)); }

SemanticUse useOfSemantic(const Semantic& semantic, ir::Stage stage, bool isOutput, bool hasSystemPosition) {
  const Side side = stage == ir::Stage::Vertex ? (isOutput ? Side::VertexOut : Side::VertexIn)
                                               : (isOutput ? Side::PixelOut : Side::PixelIn);
  const bool isOldPosition =
      side == Side::VertexOut && !hasSystemPosition && semantic.name == "position" && semantic.index == 0;
  const std::string_view name = isOldPosition ? std::string_view("sv_position") : semantic.name;
  const auto row =
      std::ranges::find_if(kSemanticRows, [&](const SemanticRow& one) { return one.side == side && one.name == name; });
  if (row != kSemanticRows.end()) return row->use;
  return {side == Side::PixelOut || name.starts_with("sv_") ? SemanticUse::Kind::Invalid : SemanticUse::Kind::Value};
}

}  // namespace fragstep::hlsl
