#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/preprocessor.h"
#include "core/frontends/glsl/godot/outline.h"

namespace fragstep::check::godot {

// The host's hidden text, as assets/hosts/godot/README.md describes it, and the built-in variables that it declares.
class BuiltIns {
 public:
  // Reads the request's hidden files, and gives the declarations that this stage needs.
  Declarations readHostText(Context& context, const Outline& outline, const Words& usedByShader,
                            std::string_view entry);

  static bool isBuiltIn(const syntax::Declaration& declaration);
  ir::VariableId declare(Context& context, const syntax::Declaration& declaration);
  // Hides the host's private variables, and leaves in scope only what every function of the shader sees.
  void closeHostText(Context& context);

  void bringIntoScope(Context& context, std::string_view function) const;
  void finish(Context& context) const;

  bool has(std::string_view name) const;                    // In some function of this type of shader.
  std::string explainAbsence(std::string_view name) const;  // Empty if no function has such a built-in.
  void addOutputs(ir::Module& module) const;
  void addConstantsForWatches(ir::Module& module) const;

 private:
  struct Declared {
    const syntax::Declarator* declarator = nullptr;
    Symbol symbol;
  };

  bool isShown(const syntax::Declaration& declaration) const;

  Preprocessed text_;
  std::unique_ptr<syntax::Tree> tree_;
  Words running_;  // The processors of this stage, with `light` only if the shader has one.
  Words named_;
  bool showsAll_ = false;
  std::vector<Declared> declared_;
};

}  // namespace fragstep::check::godot
