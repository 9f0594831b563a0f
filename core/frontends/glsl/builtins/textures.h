#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/glsl/expressions/value.h"

namespace fragstep::check {

// What the name of a texture function says. The name and the sampler's type decide the parameters.
struct TextureFunction {
  ir::TextureOp::Kind kind = ir::TextureOp::Kind::Sample;
  ir::TextureOp::Level level = ir::TextureOp::Level::Implicit;
  bool projects = false;
  bool offset = false;
  bool offsets = false;               // `textureGatherOffsets`.
  std::optional<ir::Opaque> sampler;  // The only kind that an old name such as `texture2D` takes.
  bool spreadsShadow = false;         // `shadow2D` gives a vec4.
  Since since = kGlsl130;
};

std::optional<TextureFunction> findTextureFunction(std::string_view name);
std::optional<Value> callTextureFunction(Context& context, const TextureFunction& function, std::span<Value> arguments,
                                         Span span);
// The declarations of the function for the usual kinds of sampler.
std::vector<std::string> spellTextureOverloads(const Dialect& dialect, std::string_view name,
                                               const TextureFunction& function);
std::string explainTextureMismatch(const TextureFunction& function, std::span<const Value> arguments);

}  // namespace fragstep::check
