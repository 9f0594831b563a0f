#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/common/macro_trails.h"
#include "core/frontends/common/token.h"
#include "core/source/diagnostics.h"
#include "core/source/language.h"

namespace fragstep {

class SymbolRecorder;

// Finds `#include "name"` or, if `angled`, `<name>`. Returns nothing for a missing file; may throw InputError.
using IncludeResolver =
    std::function<std::optional<SourceFile>(std::string_view name, bool angled, const SourceFile& includer)>;

// How a language's directives differ from GLSL's.
struct PreprocessorRules {
  std::string_view title = "GLSL";
  bool macros = true;    // Without macros, nothing is predefined and #version is the only directive.
  bool glMacros = true;  // GL_ES, __VERSION__ and the extensions are predefined, and such names are reserved.
  // If not empty, #version takes only these numbers, with no profile, and they count as ES versions.
  std::span<const int> plainVersions;
  bool includesOnce = false;  // Every file is as if it had `#pragma once`.
  bool followsC = false;      // Macros may take `...` and quote with `#`, and a condition may have `?:`.
};

struct PreprocessorOptions {
  Version assumedVersion;  // For text without `#version`.
  std::vector<std::pair<std::string, std::string>> defines;
  IncludeResolver resolveInclude;
  std::string_view stage{};  // If set, what follows `#pragma stage vertex` or `fragment` counts only for that stage.
  SymbolRecorder* recorder = nullptr;  // Only for an editor's questions; see symbol_queries.h.
};

struct Pragma {
  std::size_t nextToken = 0;
  std::vector<std::string_view> words;  // Its tokens, without macros expanded.
};

struct Preprocessed {
  std::vector<Token> tokens;  // Ends with End. The tokens' text lies in the SourceSet or in `spellings`.
  Version version;
  std::vector<std::string> extensions;  // Switched on by `#extension`.
  MacroTable macros;                    // As defined at the end of the text, for watch expressions.
  std::deque<std::string> spellings;
  MacroTrails trails;
  std::vector<Pragma> pragmas;
};

// Reads `files` one after another as one text. `#version` may follow hidden files.
Preprocessed preprocess(SourceSet& sources, std::span<const FileId> files, const PreprocessorOptions& options,
                        const PreprocessorRules& rules, Diagnostics& diagnostics);

// Expands `macros` in a file that holds one expression and no directives.
Preprocessed preprocessExpression(const SourceSet& sources, FileId file, const MacroTable& macros,
                                  Diagnostics& diagnostics, SymbolRecorder* recorder = nullptr);

}  // namespace fragstep
