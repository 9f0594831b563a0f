#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/lexer.h"
#include "core/frontends/common/preprocessor.h"
#include "core/source/diagnostics.h"
#include "core/source/language.h"

// The versions and extensions that a shader may ask for.
namespace fragstep {

// Reads what follows `#version`; reports a malformed or unknown version.
std::optional<Version> parseVersion(const Lexeme& directive, const Lexemes& line, const PreprocessorRules& rules,
                                    Diagnostics& diagnostics);

bool supportsExtension(std::string_view name);

// The macros that GLSL defines in `version`, each as the text after a `#define`.
std::vector<std::string> predefinedMacros(Version version);

}  // namespace fragstep
