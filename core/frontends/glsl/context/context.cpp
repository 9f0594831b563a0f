#include "core/frontends/glsl/context/context.h"

#include "core/frontends/glsl/godot/shader.h"

namespace fragstep::check {

void Context::reportUnknown(const syntax::Name& name, std::string_view what, std::vector<std::string_view> others) {
  if (!isNewlyUnknown(name)) return;
  if (std::string reason = explainLeftOut(name.text); !reason.empty() && dialect.rules.explainsLeftOutGlsl) {
    return report(name.span, std::move(reason));
  }
  if (std::string reason = dialect.rules.processors ? GodotShader::explainUnknown(*this, name.text) : "";
      !reason.empty()) {
    return report(name.span, std::move(reason));
  }
  const std::vector<std::string_view> visible = scopes.names();
  others.insert(others.end(), visible.begin(), visible.end());
  for (const auto& entry : functions) others.emplace_back(entry.first);
  reportUnknownAmong(name, what, std::move(others));
}

bool Context::require(Feature feature, Span span) {
  if (dialect.has(feature)) return true;
  report(span, dialect.explainLack(feature));
  return false;
}

bool Context::requireFragment(std::string_view what, Span span) {
  if (dialect.forVertex) error(span, "{} is only for fragment shaders, and this is a vertex shader", what);
  return !dialect.forVertex;
}

}  // namespace fragstep::check
