#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/declared_draw.h"
#include "core/frontends/common/given_uniforms.h"
#include "core/frontends/common/preprocessor.h"
#include "core/ir/module.h"
#include "core/source/diagnostics.h"
#include "core/source/shader_parameter.h"

namespace fragstep {

// The environment variable that names an outside compiler, where no option does.
inline constexpr const char* kCompilerVariable = "FRAGSTEP_COMPILER";

// Gives the SkSL file that a child effect is bound to, if any; may throw InputError. A child's own children are
// named "child.inner". Any other `uniform shader` is a texture, sampled at xy / size.
using ChildResolver = std::function<std::optional<SourceFile>(std::string_view child)>;

// Looks for a source file that a binary module names but does not hold; may throw InputError.
using SourceResolver = std::function<std::optional<SourceFile>(const std::string& fileName)>;

struct CompileRequest {
  Language language = kDefaultLanguage;  // Chooses the front end.
  ir::Stage stage = ir::Stage::Fragment;
  bool rasterised = false;  // See ir::Module::rasterised.
  // Read as one text: a host's hidden prelude, shared code, the shader, a host's hidden wrapper.
  // A binary module is a single file, whose `text` holds the bytes.
  std::vector<SourceFile> files;
  PreprocessorOptions preprocessor;
  std::string entry;       // Empty to let the front end choose.
  bool strictEs2 = false;  // SkSL: refuse what Android and Skia's CPU backend would.
  bool hlsl2021 = false;   // `&&`, `||` and `?:` short-circuit, and a loop's variables end with the loop.
  GivenUniforms givenUniforms;
  ChildResolver resolveChild;
  SourceResolver resolveSource;

  // Only for an outside compiler, which reads files itself.
  bool throughSpirv = false;  // Use one even for a language whose front end is our own.
  std::string compiler;       // Empty to look on PATH.
  std::string folder;         // Stands in for the folder of a file that has no path.
  std::vector<std::string> includeFolders;

  std::string entryOrMain() const { return entry.empty() ? "main" : entry; }
};

struct CompileResult {
  ir::Module module;  // After an error, only the module's `sources` are of use.
  Diagnostics diagnostics;
  std::string binary;  // The SPIR-V that the module was made from, if any.
  std::vector<ShaderParameter> parameters;
  std::optional<DeclaredDraw> draw;  // See LanguageTraits::declaresDraw. It may be known despite errors.

  bool ok() const { return !diagnostics.hasErrors(); }
};

}  // namespace fragstep
