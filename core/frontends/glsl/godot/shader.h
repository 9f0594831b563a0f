#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/glsl/godot/built_ins.h"

namespace fragstep::check {

// One stage of a Godot shader: the host's built-ins and entry point, then the shader's own declarations. The vertex
// stage leaves out the functions that `vertex` does not call, and the fragment stage leaves out `vertex`.
class GodotShader {
 public:
  // Gives the name of the entry point, or nothing for an include that has no processor or for a refused shader.
  std::string_view checkTree(Context& context, const syntax::Tree& tree);
  void beginFunction(Context& context, std::string_view name) const { builtIns_.bringIntoScope(context, name); }
  std::string_view whyReadOnly(const Context& context, ir::VariableId id) const;  // Only of a varying; else empty.
  // After the usual outputs have been collected.
  void complete(Context& context, CompileResult& result);

  // A better message than "unknown name", or nothing. Also for a watch, which has no GodotShader.
  static std::string explainUnknown(const Context& context, std::string_view name);

 private:
  void checkGlobal(Context& context, const syntax::Declaration& declaration);
  void checkVaryings(Context& context, const syntax::Declaration& declaration);
  void addParameter(Context& context, const syntax::Declaration& declaration, const syntax::Declarator& declarator);

  std::optional<godot::Outline> outline_;
  godot::BuiltIns builtIns_;
  std::set<ir::VariableId> varyings_;  // The shader's own.
  std::string group_;
  std::vector<ShaderParameter> parameters_;
};

}  // namespace fragstep::check
