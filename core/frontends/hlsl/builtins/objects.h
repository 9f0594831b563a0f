#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "core/frontends/hlsl/expressions/value.h"

// Textures and read-only buffers. As in Direct3D, a read past either's end gives zeros.
namespace fragstep::hlsl {

// object_methods.cpp. `values` are the object and then the arguments.
Value callObjectMethod(Context& context, const syntax::Expr& call, std::span<Value> values);
std::vector<SymbolInfo> describeMethods(const ir::Type& object);

// A call of a method that its object has, with arguments that have not failed.
struct MethodCall {
  Context& context;
  const syntax::Path& method;
  std::span<Value> values;
  Maker make;

  std::size_t count() const { return values.size() - 1; }
  // Reports arguments that are not from `least` to `most` in number.
  bool takes(std::size_t least, std::size_t most) const;
  bool convertArgument(std::size_t index, const ir::Type& type, std::string_view role) const;
  // Gives each of the last arguments a number, as `out` parameters.
  bool storeLast(Held& held, std::vector<ir::Expr> results) const;
  Value fail() const { return failure(make.span); }
};

// textures.cpp
Value callTextureMethod(MethodCall& call);
Value indexTexture(Context& context, Value texture, Value texel, std::optional<Value> level, Span span);
// The dimension of `tex2D`, `texCUBElod` and their like.
std::optional<ir::Dimension> dimensionOfLegacySample(std::string_view function);

// buffers.cpp
Value callBufferMethod(MethodCall& call);
Value indexBuffer(Context& context, Value buffer, Value index, Span span);

}  // namespace fragstep::hlsl
