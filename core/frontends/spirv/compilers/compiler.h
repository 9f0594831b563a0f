#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/language.h"

// The programs that turn HLSL, Slang and WGSL into SPIR-V.
namespace fragstep {

struct Compiler {
  enum class Kind : std::uint8_t { Dxc, Glslang, Slangc, Naga };
  Kind kind = Kind::Glslang;
  std::string path;
};

// The compiler `named` or, without a name, the first compiler on PATH for the language. Throws an InputError
// that says what to install.
Compiler findCompiler(Language language, const std::string& named);

bool isCompilerFor(Language language, const std::string& named);  // By its name alone.

struct CompilerJob {
  std::string input;  // No path here may look like an option.
  std::string output;
  std::string entry;  // Empty where the source marks its entry points itself.
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  bool linesOnly = false;  // For glslang: lines and names, without scopes.
  bool forVertex = false;
  bool hlsl2021 = false;
  bool keepsSemantics = false;  // HLSL's stages are linked by them.
};
// With debug information on and optimisation off. Throws InputError for an entry or a macro that is no identifier.
std::vector<std::string> commandLineOf(const Compiler& compiler, const CompilerJob& job);

}  // namespace fragstep
